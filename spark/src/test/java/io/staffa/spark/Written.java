package io.staffa.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.storage.Storage;
import io.staffa.table.Table;
import io.staffa.table.internal.log.Log;
import io.staffa.table.internal.log.Manifest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** What a write has left on disk, seen without Spark. */
final class Written {
    private Written() {}

    /** Returns the rows of a VALUES clause, such as {@code (1, 'a') t(id, name)}. */
    static Dataset<Row> values(String clause) {
        return LocalSpark.SPARK.sql("SELECT * FROM VALUES " + clause);
    }

    static DataFrameWriter<Row> writer(Dataset<Row> rows) {
        return rows.write().format("staffa");
    }

    /** Verifies a table, checks that it holds no litter, and returns each row's values, joined by spaces. */
    static List<String> rowsOf(Path path) {
        assertThat(litterIn(path)).isEmpty();
        List<String> rows = new ArrayList<>();
        try (Table table = Table.open(path)) {
            table.verify(checked -> {});
            table.scan()
                    .rows()
                    .forEach(row ->
                            rows.add(row.values().stream().map(String::valueOf).collect(Collectors.joining(" "))));
        }
        return rows;
    }

    /** Returns the names of the files that are no manifest, and that none names. */
    private static List<String> litterIn(Path path) {
        Log log = new Log(Storage.local(), path.toString());
        Set<String> known =
                new HashSet<>(Set.of(Path.of(log.hintFile()).getFileName().toString()));
        for (long version : log.versions()) {
            try (Manifest manifest = log.open(version)) {
                known.add(Log.manifestName(version));
                known.addAll(manifest.names());
            }
        }
        try (Stream<Path> files = Files.exists(path) ? Files.walk(path) : Stream.empty()) {
            return files.filter(Files::isRegularFile)
                    .map(file -> file.getFileName().toString())
                    .filter(name -> !known.contains(name))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
