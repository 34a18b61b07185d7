package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static io.staffa.tools.SampleFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldersTest {
    @TempDir
    Path folder;

    private Path older;
    private Path newer;

    @BeforeEach
    void writeFiles() throws IOException {
        older = sorted("year=2023/000000_0", "id INT, name STRING", "id, name", row(1, "a"), row(2, "b"));
        newer = sorted("year=2024/part.staffa", "note STRING, ID BIGINT", "ID", row("x", 2L), row("y", 5_000_000_000L));
        Files.createFile(folder.resolve("_SUCCESS"));
    }

    private Path sorted(String name, String schema, String key, Object[]... rows) {
        return SampleFiles.write(
                folder.resolve(name), schema, WriterOptions.defaults().sortBy(key), List.of(rows));
    }

    private String query(String sql) {
        return staffa("query", sql.replace("@", "'" + folder + "'"), "--format", "csv")
                .output();
    }

    @Test
    void matchesColumnsByNameAndAddsPartitionColumns() {
        assertThat(staffa("schema", folder).output()).startsWith("id BIGINT,\nname STRING,\nnote STRING,\nyear BIGINT");
        assertThat(staffa("head", folder, "-n", 3, "--format", "csv").output())
                .isEqualTo("id,name,note,year\n1,a,,2023\n2,b,,2023\n2,,x,2024\n");
        assertThat(query("SELECT year, sum(id) AS total, count(note) AS notes FROM @ GROUP BY year"))
                .isEqualTo("year,total,notes\n2023,3,0\n2024,5000000002,2\n");
        assertThat(query("SELECT id FROM @ WHERE year = 2024 OR name = 'a' ORDER BY id DESC"))
                .isEqualTo("id\n5000000000\n2\n1\n");
    }

    @Test
    void countsEveryFootersBytesButOnlyTheFilesThatGaveRows() throws IOException {
        Run run = staffa("query", "SELECT * FROM '" + folder + "' WHERE year = 2024", "--stats", "--explain");
        assertThat(run.err())
                .contains(
                        "in 2 files",
                        "\"files_total\":2,\"files_read\":1,\"blocklets_total\":2,\"blocklets_read\":1,",
                        "\"bytes_total\":" + (Files.size(older) + Files.size(newer)) + ",");
    }

    @Test
    void getsByTheKeyThatTheFilesShare() {
        assertThat(staffa("get", folder, "--key", 2, "--format", "csv").output())
                .isEqualTo("id,name,note,year\n2,b,,2023\n2,,x,2024\n");
        assertThat(staffa("get", folder, "--key", 5_000_000_000L, "--format", "csv")
                        .output())
                .isEqualTo("id,name,note,year\n5000000000,,y,2024\n");
        assertThat(staffa("get", folder, "--key", "2,b").failure()).contains("2 values");
        sorted("year=2025/other", "id INT, size INT", "size", row(7, 2));
        assertThat(staffa("get", folder, "--key", 2).failure()).contains("same first column", "year=2025/other");
    }

    @Test
    void getsByNumberOnlyFromOneFile() {
        assertThat(staffa("get", folder, "--row", 0).failure()).contains("one file", older.toString());
        assertThat(staffa("get", older.getParent(), "--row", 1, "--format", "csv")
                        .output())
                .isEqualTo("id,name\n2,b\n");
    }

    @Test
    void inspects() throws IOException {
        assertThat(staffa("inspect", folder).output())
                .contains("4 rows in 2 files")
                .containsPattern("\nid +BIGINT")
                .containsPattern("000000_0 +2 +" + Files.size(older) + " +2023\n");
        assertThat(staffa("inspect", folder, "--json").output())
                .contains(
                        "\"rows\":4,",
                        "{\"name\":\"note\",\"type\":\"STRING\",\"nullable\":true}",
                        "part.staffa\",\"rows\":2,\"bytes\":" + Files.size(newer) + ",\"partition\":{\"year\":2024}}");
    }

    @Test
    void verifiesEveryFile() throws IOException {
        assertThat(staffa("verify", folder).output()).contains("is intact: 4 rows in 2 files");
        byte[] bytes = Files.readAllBytes(newer);
        bytes[10] ^= 1;
        Files.write(newer, bytes);
        assertThat(staffa("verify", folder).failure()).contains("part.staffa is damaged");
    }

    @Test
    void namesAForeignFileAnEmptyFolderAndAMissingOne() throws IOException {
        Files.writeString(folder.resolve("year=2024/notes.txt"), "Remember to load the last week of December.\n");
        for (String command : List.of("head", "schema", "inspect", "verify")) {
            assertThat(staffa(command, folder).failure()).contains("notes.txt");
            assertThat(staffa(command, folder.resolve("absent")).failure()).contains("absent");
        }
        assertThat(staffa("head", Files.createDirectory(folder.resolve("empty")))
                        .failure())
                .contains("empty");
    }
}
