package io.staffa.writer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a JVM of its own can show: its exit, and a small heap. */
class OwnProcessTest {
    @TempDir
    Path folder;

    @Test
    void aWriterCanCommitInAShutdownHook() throws Exception {
        assertThat(run("commit-in-hook")).containsExactly("t.staffa");
    }

    @Test
    void anExitLeavesNoTemporaryFile() throws Exception {
        assertThat(run("exit")).isEmpty();
    }

    @Test
    void bulkThatMovesFromColumnToColumnNeedsNoMoreMemory() throws Exception {
        assertThat(run("moving-bulk")).containsExactly("t.staffa");
    }

    private List<String> run(String scenario) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-Xmx64m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        OwnProcessTest.class.getName(),
                        scenario,
                        folder.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).doesNotContain("Exception", "Error");
        assertThat(process.waitFor()).isZero();
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    public static void main(String[] arguments) {
        Path folder = Path.of(arguments[1]);
        if (arguments[0].equals("moving-bulk")) {
            writeMovingBulk(folder);
            return;
        }
        WriterOptions options =
                WriterOptions.defaults().sortBy("n DESC").spillFolder(folder).memoryBudget(100_000);
        StaffaWriter writer = StaffaWriter.create(folder.resolve("t.staffa"), Schema.parse("n INT"), options);
        IntStream.range(0, 20_000).forEach(writer::writeRow);
        if (arguments[0].equals("commit-in-hook")) {
            Runtime.getRuntime().addShutdownHook(new Thread(writer::commit));
        }
    }

    private static void writeMovingBulk(Path folder) {
        int columns = 40;
        Schema schema = Schema.of(IntStream.range(0, columns)
                .mapToObj(i -> Field.of("c" + i, DataType.BINARY))
                .toList());
        SplittableRandom random = new SplittableRandom(1);
        byte[] bulk = new byte[4000];
        try (StaffaWriter writer = StaffaWriter.create(
                folder.resolve("t.staffa"), schema, WriterOptions.defaults().blockletRows(500))) {
            for (int row = 0; row < columns * 500; row++) {
                Object[] values = new Object[columns];
                random.nextBytes(bulk);
                values[row / 500] = bulk;
                writer.writeRow(values);
            }
            writer.commit();
        }
    }
}
