package io.staffa.golden;

import io.staffa.format.storage.Storage;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.FileReader;
import io.staffa.testdata.Dataset;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Writes a file of a table's log again with other content, so that every checksum is right. */
public final class LogForger {
    private LogForger() {}

    public static Map<String, String> keysOf(Path file) {
        try (StaffaReader reader = open(file)) {
            return reader.metadata();
        }
    }

    /** Sets a key of the metadata, or removes it if the value is null. */
    public static void setKey(Path file, String key, String value) {
        rewrite(file, keys -> keys.compute(key, (same, old) -> value), row -> {});
    }

    /** Changes one column in every row. */
    public static void change(Path file, int column, UnaryOperator<Object> change) {
        rewrite(file, keys -> {}, row -> row.set(column, change.apply(row.get(column))));
    }

    private static void rewrite(Path file, Consumer<Map<String, String>> editKeys, Consumer<List<Object>> editRow) {
        Map<String, String> keys = new TreeMap<>(keysOf(file));
        editKeys.accept(keys);
        WriterOptions options = WriterOptions.defaults().threads(1).overwrite();
        for (Map.Entry<String, String> entry : keys.entrySet()) {
            options = options.metadata(entry.getKey(), entry.getValue());
        }
        Dataset old;
        try (StaffaReader reader = open(file)) {
            old = Rows.of(reader.scan());
        }
        List<List<Object>> rows =
                old.rows().stream().<List<Object>>map(ArrayList::new).toList();
        rows.forEach(editRow);
        Rows.write(new Dataset(old.schema(), rows), StaffaWriter.create(file, old.schema(), options));
    }

    private static StaffaReader open(Path file) {
        return FileReader.openMember(Storage.local(), file.toString());
    }
}
