package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static io.staffa.tools.SampleFiles.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.arrow.ArrowBatches;
import io.staffa.format.Batch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowOutputTest {
    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void writeFile() {
        file = SampleFiles.write(folder.resolve("t.staffa"), "id INT, name STRING", row(1, "a"), row(2, null));
    }

    @Test
    void eachCommandWritesAnArrowStream() throws IOException {
        List<List<Object>> second = List.of(Arrays.asList(2, null));
        assertThat(arrow("query", "SELECT * FROM '" + file + "' WHERE id = 2")).isEqualTo(second);
        assertThat(arrow("query", "SELECT * FROM '" + file + "' WHERE id % 2 = 0", "-o", "-"))
                .isEqualTo(second);
        assertThat(arrow("export", file.toString(), "--where", "id = 2", "-o", "-"))
                .isEqualTo(second);
        assertThat(arrow("get", file.toString(), "--row", "1")).isEqualTo(second);
        assertThat(arrow("head", file.toString(), "-n", "0")).isEmpty();
    }

    @Test
    void aStreamThatFailsDoesNotPassForAWholeOne() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        String sql = "SELECT CASE WHEN range < 3000000 THEN 1 ELSE error('too far') END FROM range(4000000)";
        assertThat(Main.run(List.of("query", sql, "--format=arrow"), out, new ByteArrayOutputStream()))
                .isEqualTo(1);
        assertThat(out.size()).isPositive();
        assertThatThrownBy(() -> read(out.toByteArray(), batch -> {})).isInstanceOf(IOException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "parquet", "arrow", "arrows", "staffa"})
    void aQueryWritesAFileAndReplacesItOnlyIfAsked(String ending) {
        Path out = folder.resolve("out." + ending);
        String sql = "SELECT id * 2 AS twice, name FROM '" + file + "'";
        assertThat(staffa("query", sql, "-o", out).err()).startsWith("Wrote 2 rows of 2 columns");
        assertThat(staffa("query", sql, "-o", out).failure()).contains("--overwrite");
        staffa("query", sql + " WHERE id = 1", "-o", out, "--overwrite").output();
        Path again = folder.resolve("again.staffa");
        staffa("import", out, "-o", again).output();
        assertThat(staffa("head", again, "--format=csv").output()).isEqualTo("twice,name\n2,a\n");
    }

    @Test
    void anOptionThatCannotBeHonouredIsRefused() {
        assertThat(staffa("head", file, "-o", folder.resolve("a.csv"), "--format=jsonl")
                        .usageError())
                .contains("--format differs");
        assertThat(staffa("head", file, "--overwrite").usageError()).contains("needs -o");
        assertThat(staffa("head", file, "-o", folder.resolve("a.txt")).usageError())
                .contains(".parquet", ".staffa");
        assertThat(staffa("export", file, "-o", "-").usageError()).contains("--format");
    }

    private static List<List<Object>> arrow(String... command) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThat(Main.run(
                        Stream.concat(Stream.of(command), Stream.of("--format=arrow"))
                                .toList(),
                        out,
                        System.err))
                .isZero();
        List<List<Object>> rows = new ArrayList<>();
        read(out.toByteArray(), batch -> batch.forEach(row -> rows.add(row.values())));
        return rows;
    }

    private static void read(byte[] stream, Consumer<Batch> batches) throws IOException {
        try (BufferAllocator allocator = new RootAllocator();
                ArrowStreamReader reader = new ArrowStreamReader(new ByteArrayInputStream(stream), allocator)) {
            assertThat(reader.getVectorSchemaRoot().getFieldVectors()).isNotEmpty();
            while (reader.loadNextBatch()) {
                batches.accept(ArrowBatches.fromArrow(reader.getVectorSchemaRoot()));
            }
        }
    }
}
