package io.staffa.convert.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.convert.ProgressListener;
import io.staffa.convert.internal.storage.LocalCopies;
import io.staffa.convert.internal.storage.Location;
import io.staffa.format.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForeignTablesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(textBlock = """
        _delta_log/00000000000000000000.json, day=1, Delta
        .hoodie/hoodie.properties, 2024/03, Hudi
        _spark_metadata/0, day=1, _spark_metadata
        metadata/v1.metadata.json, data, Iceberg
        metadata/00001-7f3a.gz.metadata.json, data/day=1, Iceberg
        _SUCCESS, day=1/base_0000005_v0000031, Hive ACID
        _SUCCESS, delta_0000001_0000001_0000, Hive ACID
        _SUCCESS, delete_delta_0000002_0000002/more, Hive ACID
        base_12345678/_orc_acid_version, base_12345678, Hive ACID
        """)
    void aTableIsRefusedHoweverItIsReached(String sign, String part, String kind) throws IOException {
        file("lake/t/" + sign);
        Path first = file("lake/t/" + part + "/a.csv");
        Path second = file("lake/t/" + part + "/b.csv");
        Path link = Files.createSymbolicLink(folder.resolve("link"), first.getParent());
        for (Path named : List.of(folder.resolve("lake"), folder.resolve("lake/t"), first.getParent(), link)) {
            assertThatThrownBy(() -> inputs(named)).hasMessageContainingAll(kind, "plain folder");
        }
        assertThatThrownBy(() -> inputs(first, second)).hasMessageContaining(kind);
        assertThat(inputs(first)).containsExactly(first);
    }

    @ParameterizedTest
    @ValueSource(strings = {"base_prices", "base_2024", "delta_20240101_20240131", "delta_log", "metadata", "data"})
    void aFolderWithASimilarNameIsRead(String name) throws IOException {
        Path notes = file("t/metadata/shops.metadata.json");
        Path rows = file("t/" + name + "/a.csv");
        assertThat(inputs(folder.resolve("t"))).containsExactlyInAnyOrder(notes, rows);
        assertThat(inputs(rows.getParent())).contains(rows);
    }

    @Test
    void aLogItselfCanBeImported() throws IOException {
        Path commit = file("t/_delta_log/0.json");
        assertThat(inputs(commit.getParent())).containsExactly(commit);
    }

    private Path file(String name) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, "n\n1\n");
    }

    private static List<Path> inputs(Path... named) {
        try (LocalCopies copies = new LocalCopies(ProgressListener.NONE)) {
            Inputs inputs = new Inputs(copies);
            Stream.of(named).forEach(path -> inputs.addNamed(new Location(Storage.local(), path.toString())));
            return inputs.files().stream().map(input -> Path.of(input.file())).toList();
        }
    }
}
