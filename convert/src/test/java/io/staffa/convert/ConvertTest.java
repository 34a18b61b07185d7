package io.staffa.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.reader.Result;
import io.staffa.table.Table;
import io.staffa.table.TableOptions;
import io.staffa.writer.WriterOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertTest {
    @TempDir
    Path folder;

    @Test
    void streamsGoIntoATableAndOutAgain() {
        Path table = folder.resolve("t");
        assertThat(csv("id,name\n1,a\n2,b\n")
                        .toTable(table, TableOptions.defaults())
                        .run())
                .isEqualTo(2);
        csv("ID,name\n2,c\n")
                .upsert("id")
                .toTable(table, TableOptions.defaults())
                .run();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Table rows = Table.open(table);
                Result result = rows.scan().orderBy("id").execute()) {
            assertThat(new Exporter().toStream(result, ExportFormat.CSV, out)).isEqualTo(2);
        }
        assertThat(out.toString(UTF_8)).isEqualTo("id,name\n1,a\n2,c\n");
    }

    @Test
    void preparingWritesNothing() {
        try (PreparedImport prepared = csv("n\n1\n")
                .toFile(folder.resolve("a.staffa"), WriterOptions.defaults())
                .prepare()) {
            assertThat(prepared.schema()).hasToString("n BIGINT");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void errorsAdviseMethods() {
        Path file = folder.resolve("a.staffa");
        assertThatThrownBy(csv("day\n03/04/2020\n").toFile(file, WriterOptions.defaults())::run)
                .hasMessageContaining("Importer.dateFormat")
                .hasMessageNotContaining("--");
        assertThatThrownBy(csv("n\n1\n").append().toFile(file, WriterOptions.defaults())::run)
                .hasMessageContaining("need a table");
        assertThatThrownBy(csv("n\n1\n")::run).hasMessageContaining("no output");
        assertThatThrownBy(new Importer().toFile(file, WriterOptions.defaults())::run)
                .hasMessageContaining("Importer.from");
    }

    @Test
    void noMessageAdvisesACommandLineOption() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .allSatisfy(file ->
                            assertThat(file).content(UTF_8).doesNotContainPattern("[ \"]--[a-z]+[ \"-]|JAVA_OPTS"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1e3|2",
                "1|-2",
                "007|8",
                "1.5|2",
                "1.10|1.1",
                "+5",
                "1,5",
                "99999999999999999999",
                "true|FALSE",
                "yes|no",
                "NA|1",
                "2024-02-29|__HIVE_DEFAULT_PARTITION__",
                "03.04.2020",
                "10%3A30",
                "2024-02-29 10%3A30%3A00",
                "2024-02-29T10%3A30Z",
                " 1|"
            })
    void aFolderAndItsImportAgreeOnPartitionColumns(String values) throws IOException {
        int n = 0;
        for (String value : values.split("\\|", -1)) {
            Path part =
                    Files.createDirectories(folder.resolve("text/k=" + value)).resolve("a.csv");
            new Importer()
                    .from(Files.writeString(part, "n\n" + n++ + "\n"))
                    .toFile(folder.resolve("files/k=" + value + "/a.staffa"), WriterOptions.defaults())
                    .run();
        }
        new Importer()
                .from(folder.resolve("text"))
                .toFile(folder.resolve("all.staffa"), WriterOptions.defaults())
                .run();
        try (Table files = Table.open(folder.resolve("files"));
                Table imported = Table.open(folder.resolve("all.staffa"))) {
            assertThat(imported.schema()).isEqualTo(files.schema());
            assertThat(imported.scan().orderBy("n").rows())
                    .isEqualTo(files.scan().orderBy("n").rows());
        }
    }

    @Test
    void aDateFormatReadsOnlyTheFoldersThatHoldDates() throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("in/day=20200403/k=1e3")).resolve("a.csv"), "n\n1\n");
        try (PreparedImport prepared = new Importer()
                .from(folder.resolve("in"))
                .dateFormat("yyyyMMdd")
                .toFile(folder.resolve("a.staffa"), WriterOptions.defaults())
                .prepare()) {
            assertThat(prepared.schema()).hasToString("n BIGINT, day DATE, k STRING");
        }
    }

    private static Importer csv(String text) {
        return new Importer().from(new ByteArrayInputStream(text.getBytes(UTF_8)), "rows.csv");
    }
}
