package io.staffa.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Submits a program with the packaged jar to executors in processes of their own. It runs under Kryo, which refuses
 * more than Java's serialisation does, and the other tests use that.
 */
class PackagedJarIT {
    private static final Path JAR = Path.of("target/staffa-spark.jar").toAbsolutePath();
    private static final Properties ANSWERS = new Properties();

    @BeforeAll
    static void submit(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path home) throws IOException, InterruptedException {
        new SparkInstallation(home)
                .submit(
                        ClusterProgram.class,
                        "--jars",
                        JAR.toString(),
                        "--conf",
                        "spark.serializer=org.apache.spark.serializer.KryoSerializer");
        try (Reader answers = Files.newBufferedReader(home.resolve(ClusterProgram.ANSWERS))) {
            ANSWERS.load(answers);
        }
    }

    @Test
    void holdsNoClassThatSparkCouldHaveToo() throws IOException {
        try (JarFile jar = new JarFile(JAR.toFile())) {
            assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("io/staffa/"));
        }
    }

    @Test
    void runsOnADriverAndTwoExecutors() {
        assertThat(ANSWERS).containsEntry("processes", "3");
    }

    @Test
    void aBloomFilterPicksTheFile() {
        assertThat(ANSWERS)
                .containsEntry("lookup", "[12346,-12346]")
                .containsEntry("lookup files read", "1")
                .containsEntry("lookup files skipped", "3");
    }

    @Test
    void aggregatesLeaveDeletedRowsOut() {
        long count = keptIds().filter(id -> id >= 1000).count();
        long cents = keptIds().filter(id -> id >= 1000).map(id -> id % 1000).sum();
        String groups = LongStream.of(2, 4, 5, 6)
                .mapToObj(kind -> "[" + kind + ","
                        + keptIds().filter(id -> id % 7 == kind).sum() + "]")
                .collect(Collectors.joining());
        assertThat(ANSWERS)
                .containsEntry("totals", "[" + count + "," + BigDecimal.valueOf(cents, 2) + "]")
                .containsEntry("groups", groups)
                .containsEntry("last", "[19992][19993][19994][19996][19997][19998][19999]");
    }

    @Test
    void aJoinsKeysSkipFiles() {
        assertThat(ANSWERS).containsEntry("join", "[200,4][58,2][8,1]").containsEntry("join files skipped", "3");
    }

    @Test
    void spatialSearchesAndJoinsRun() {
        assertThat(ANSWERS).containsEntry("nearest", "[10][11]").containsEntry("neighbours", "[49][50][50][51]");
    }

    @Test
    void overwritesOnlyThePartitionsThatGetRows() {
        assertThat(ANSWERS).containsEntry("days", "[a,1][c,2]");
    }

    private static LongStream keptIds() {
        return LongStream.range(0, ClusterProgram.ORDERS).filter(id -> id % 7 != 3);
    }
}
