package io.staffa.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

    private void runAlone(String... arguments) throws IOException, InterruptedException {
        Run.withHadoopSettings(folder, arguments).output();
        assertThat(Files.readAllLines(folder.resolve("classes.log")))
                .anyMatch(line -> line.contains("org.apache.parquet."))
                .noneMatch(line -> line.contains("org.apache.hadoop.fs.FileSystem "));
    }
}
