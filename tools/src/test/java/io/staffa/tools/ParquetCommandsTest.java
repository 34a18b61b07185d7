package io.staffa.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetCommandsTest {
    @TempDir
    Path folder;

    @Test
    void localFilesGoOutAndInWithoutHadoopsFileSystem() throws IOException, InterruptedException {
        Path csv = Files.writeString(folder.resolve("in.csv"), "n,word\n1,a\n2,\n");
        Run.staffa("import", csv, "-o", folder.resolve("first.staffa")).output();
        runAlone("export", "first.staffa", "-o", "rows.parquet");
        runAlone("import", "rows.parquet", "-o", "second.staffa");
        assertThat(Run.staffa("query", "SELECT * FROM '" + folder.resolve("second.staffa") + "'", "--format=csv")
                        .output()
                        .lines())
                .containsExactly("n,word", "1,a", "2,");
    }

    @Test
    void largeValuesAfterSmallOnesGoOutAndBackInTheHeapThatTheyCameIn() throws IOException, InterruptedException {
        Random random = new Random(1);
        try (Writer csv = Files.newBufferedWriter(folder.resolve("in.csv"))) {
            csv.write("body\n");
            for (int row = 0; row < 3100; row++) {
                byte[] body = new byte[row < 3000 ? 9 : 600_000];
                random.nextBytes(body);
                csv.write("v" + Base64.getEncoder().encodeToString(body) + "\n");
            }
        }
        for (String command : List.of(
                "import in.csv -o first.staffa",
                "export first.staffa -o rows.parquet",
                "import rows.parquet -o second.staffa",
                "export second.staffa -o out.csv")) {
            Run.alone(folder, "-Xmx192m", (command + " --threads 2").split(" ", -1))
                    .output();
        }
        assertThat(Files.mismatch(folder.resolve("in.csv"), folder.resolve("out.csv")))
                .isEqualTo(-1);
    }

    private void runAlone(String... arguments) throws IOException, InterruptedException {
        Run.withHadoopSettings(folder, arguments).output();
        assertThat(Files.readAllLines(folder.resolve("classes.log")))
                .anyMatch(line -> line.contains("org.apache.parquet."))
                .noneMatch(line -> line.contains("org.apache.hadoop.fs.FileSystem "));
    }
}
