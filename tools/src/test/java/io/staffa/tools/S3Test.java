package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.storage.Storage;
import io.staffa.s3.S3Storage;
import io.staffa.testdata.LoopbackS3;
import io.staffa.testdata.StorageContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class S3Test {
    private final String bucket = LoopbackS3.newBucket();

    @TempDir
    Path local;

    private String upload(String key, String text) {
        try (S3Storage storage = new S3Storage()) {
            StorageContract.put(storage, bucket + "/" + key, Storage.IfExists.FAIL, text.getBytes(UTF_8));
        }
        return bucket + "/" + key;
    }

    private static String csv(String query) {
        return staffa("query", query, "--format", "csv").output();
    }

    @Test
    void importsChangesAndQueriesATable() {
        String table = bucket + "/tables/sales 1";
        upload("in/year=2023/a.csv", "id,name\n2,b\n1,a\n");
        upload("in/year=2024/b.csv", "id,name\n3,c\n");
        staffa("import", bucket + "/in/", "-o", table, "--sort-by", "id").output();
        staffa("import", upload("c.csv", "id,name,year\n3,C,2025\n4,d,2025\n"), "-o", table, "--upsert", "id")
                .output();
        staffa("delete", table, "--where", "id = 1").output();
        staffa("compact", table).output();

        assertThat(csv("SELECT * FROM '" + table + "' ORDER BY id"))
                .isEqualTo("id,name,year\n2,b,2023\n3,C,2025\n4,d,2025\n");
        assertThat(staffa("get", table, "--key", 1, "--version", 1, "--format", "csv")
                        .output())
                .isEqualTo("id,name,year\n1,a,2023\n");
        assertThat(staffa("history", table).output()).contains("upsert", "delete", "compact");
        assertThat(staffa("verify", table).output()).contains("is intact: 3 rows");

        staffa("import", table, "-o", bucket + "/copy.staffa").output();
        assertThat(staffa("inspect", bucket + "/copy.staffa").output()).contains("3 rows in 1 blocklet");
        assertThat(staffa("import", table, "-o", bucket + "/copy.staffa").failure())
                .contains("already exists");
        assertThat(staffa("export", table, "-o", table + "/a.csv").failure()).contains("lies in the table");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "parquet", "arrow"})
    void exportsAndImportsFilesOfSeveralReads(String ending) throws IOException {
        String rows =
                new SplittableRandom(1).longs(40_000).mapToObj(Long::toString).collect(joining("\n", "n\n", "\n"));
        staffa("import", Files.writeString(local.resolve("a.csv"), rows), "-o", bucket + "/a.staffa")
                .output();
        staffa("export", bucket + "/a.staffa", "-o", bucket + "/b." + ending).output();
        staffa("import", bucket + "/b." + ending, "-o", bucket + "/c.staffa").output();
        assertThat(csv("SELECT n FROM '" + bucket + "/c.staffa'")).isEqualTo(rows);
    }

    @Test
    void takesItsSettingsFromTheEnvironmentAndCopiesNoInput() throws IOException, InterruptedException {
        String input = upload("a.csv", "n\n7\n");
        Path noFolder = Files.createFile(local.resolve("not-a-folder"));
        Run.alone(local, "-Djava.io.tmpdir=" + noFolder, LoopbackS3.environment(), "import", input, "-o", bucket + "/t")
                .output();
        assertThat(csv("SELECT n FROM '" + bucket + "/t'")).isEqualTo("n\n7\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            AWS_REGION            |       | no region is set
            AWS_ACCESS_KEY_ID     |       | no credentials were found
            AWS_SECRET_ACCESS_KEY | wrong | the store refused the credentials
            """)
    void namesASettingThatIsMissingOrWrong(String variable, String value, String message)
            throws IOException, InterruptedException {
        Map<String, String> settings = new HashMap<>(LoopbackS3.environment());
        settings.compute(variable, (name, right) -> value);
        assertThat(Run.alone(local, "-XX:+UseSerialGC", settings, "head", bucket + "/a")
                        .failure())
                .contains(message, variable)
                .doesNotContain(LoopbackS3.ACCESS_KEY, LoopbackS3.SECRET_KEY);
    }

    @Test
    void takesAStarAsPartOfTheKey() {
        upload("in/a.csv", "n\n7\n");
        assertThat(staffa("import", bucket + "/in/*.csv", "-o", bucket + "/t").failure())
                .contains("* is expanded only for local files. Name the folder");
        staffa("import", upload("in/*.csv", "n\n8\n"), "-o", bucket + "/t").output();
        assertThat(csv("SELECT n FROM '" + bucket + "/t'")).isEqualTo("n\n8\n");
    }

    @Test
    void namesWhatIsMissing() {
        assertThat(staffa("head", "s3://missing/a").failure()).contains("there is no such bucket");
        assertThat(staffa("import", bucket + "/a.csv", "-o", bucket + "/t").failure())
                .contains(bucket + "/a.csv: there is no such file");
    }
}
