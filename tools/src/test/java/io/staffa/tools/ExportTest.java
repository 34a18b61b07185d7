package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static io.staffa.tools.SampleFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl"})
    void textComesBackWithTheSameValues(String ending) {
        Path file = SampleFiles.write(
                folder.resolve("a.staffa"),
                "\"s;t|u\" STRING, zip STRING, x DOUBLE, d DECIMAL(38,10), day DATE, at TIMESTAMPTZ",
                row("", "00501", Double.NaN, new BigDecimal("1234567890123456789.0123456789"), null, Instant.EPOCH),
                row(null, "10001", -0.0, BigDecimal.ONE, LocalDate.of(1, 2, 3), null),
                row(" a\t", null, 4.9e-324, null, null, Instant.ofEpochSecond(-1, 1000)),
                row("\u00a0b", "1", 0.1 + 0.2, null, null, null),
                row("\"q\",\r\n😀", "2", Double.NEGATIVE_INFINITY, null, null, null));
        Path text = folder.resolve("out." + ending);
        staffa("export", file, "-o", text).output();
        staffa("import", text, "-o", folder.resolve("b.staffa")).output();
        assertThat(contents(folder.resolve("b.staffa"))).isEqualTo(contents(file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl"})
    void everyYearComesBack(String ending) {
        String schema = "day DATE, clock TIMESTAMP, at TIMESTAMPTZ";
        Path file = SampleFiles.write(
                folder.resolve("a.staffa"),
                schema,
                row(
                        LocalDate.of(10_000, 1, 1),
                        LocalDateTime.of(-1, 12, 31, 1, 2),
                        Instant.parse("+294247-01-01T00:00:00Z")),
                row(LocalDate.ofEpochDay(Integer.MIN_VALUE), LocalDateTime.of(12_000, 2, 29, 0, 0), Instant.EPOCH),
                row(LocalDate.ofEpochDay(Integer.MAX_VALUE), null, Instant.parse("-0400-02-29T00:00:00.000001Z")));
        Path text = folder.resolve("out." + ending);
        staffa("export", file, "-o", text).output();
        staffa("import", text, "-o", folder.resolve("b.staffa")).output();
        staffa("import", text, "-o", folder.resolve("c.staffa"), "--schema", schema)
                .output();
        assertThat(List.of(contents(folder.resolve("b.staffa")), contents(folder.resolve("c.staffa"))))
                .containsOnly(contents(file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\N", "NA", "N/A", "#N/A", "NULL", "a\001b", "a,\\\\b", "a,\\", "\\\"", "a\n\"b\" c"})
    void textThatLooksLikeSomethingElseComesBack(String value) {
        Path file = SampleFiles.write(folder.resolve("a.staffa"), "s STRING", row(value), row("1"), row(value));
        staffa("export", file, "-o", folder.resolve("out.csv")).output();
        staffa("import", folder.resolve("out.csv"), "-o", folder.resolve("b.staffa"))
                .output();
        assertThat(contents(folder.resolve("b.staffa"))).isEqualTo(contents(file));
    }

    @Test
    void nestedValuesComeBackUnderTheirSchema() {
        Path file = SampleFiles.write(
                folder.resolve("a.staffa"),
                "m MAP<TIMESTAMPTZ, ARRAY<FLOAT>>, k MAP<BINARY, STRUCT<b BINARY>>",
                row(Map.of(Instant.EPOCH, Arrays.asList(0.1f, null, Float.NaN)), Map.of()),
                row(null, Map.of(new byte[] {1}, List.of(new byte[] {-1}))));
        Path text = folder.resolve("out.jsonl");
        staffa("export", file, "-o", text).output();
        assertThat(text).hasContent("""
                {"m":{"1970-01-01 00:00:00Z":[0.1,null,"NaN"]},"k":{}}
                {"m":null,"k":{"01":{"b":"ff"}}}
                """);
        Path copy = folder.resolve("b.staffa");
        staffa("import", text, "-o", copy, "--schema", staffa("schema", file).output())
                .output();
        assertThat(contents(copy)).isEqualTo(contents(file));
    }

    @Test
    void otherSeparatorsInValuesDoNotMakeTheHeaderATitle() {
        Path file = SampleFiles.write(folder.resolve("a.staffa"), "s STRING", row("a;b"), row("1;2"), row("3;4"));
        staffa("export", file, "-o", folder.resolve("out.csv")).output();
        staffa("import", folder.resolve("out.csv"), "-o", folder.resolve("b.staffa"))
                .output();
        assertThat(contents(folder.resolve("b.staffa"))).isEqualTo(contents(file));
    }

    @Test
    void nestedCsvCellsComeBackUnderTheirSchema() {
        String schema = "id INT, s STRUCT<t ARRAY<STRING>>, b BINARY";
        Path file = SampleFiles.write(
                folder.resolve("a.staffa"),
                schema,
                row(1, List.of(Arrays.asList("", null, "\"")), new byte[] {0, -1}),
                row(2, null, new byte[0]));
        staffa("export", file, "-o", folder.resolve("out.csv")).output();
        staffa("import", folder.resolve("out.csv"), "-o", folder.resolve("b.staffa"), "--schema", schema)
                .output();
        assertThat(contents(folder.resolve("b.staffa"))).isEqualTo(contents(file));
    }

    @Test
    void filtersAndSelectsFromAFolder() {
        String schema = "id INT, pos STRUCT<x INT, \"a b\" ARRAY<STRING>>";
        SampleFiles.write(folder.resolve("t/year=1/a"), schema, row(1, List.of(5, List.of("a"))));
        SampleFiles.write(folder.resolve("t/year=2/a"), schema, row(2, List.of(6, List.of("b", "c"))), row(3, null));
        Path csv = folder.resolve("new/out.csv");
        staffa("export", folder.resolve("t"), "-o", csv, "--where", "pos.x > 5", "--columns", "year, pos.\"a b\",pos.x")
                .output();
        assertThat(csv).content().startsWith("year,").endsWith(",pos.x\n2,\"[\"\"b\"\",\"\"c\"\"]\",6\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "a,b"})
    void emptyCsvRowsAreAnnounced(String columns) {
        Path file = SampleFiles.write(folder.resolve("a.staffa"), "a INT, b INT", row(1, 2), row(null, null));
        Path csv = folder.resolve("out.csv");
        assertThat(staffa("export", file, "-o", csv, "--columns", columns).err())
                .contains("1 row of only empty cells", "--keep-empty-rows");
        Path copy = folder.resolve("b.staffa");
        staffa("import", csv, "-o", copy, "--keep-empty-rows").output();
        assertThat(staffa("head", copy, "--format", "csv").output())
                .isEqualTo(staffa("query", "SELECT " + columns + " FROM '" + file + "'", "--format", "csv")
                        .output());
    }

    @Test
    void nothingIsReplacedUnlessToldAndWhole() throws IOException {
        Path file = SampleFiles.write(folder.resolve("a.staffa"), "a INT", row(1));
        Path csv = Files.writeString(folder.resolve("out.csv"), "old");
        assertThat(staffa("export", file, "-o", csv).failure()).contains("--overwrite");
        for (String bad :
                List.of("--where=a > 0 LIMIT 1", "--where=b = 1", "--where=", "--columns=a a", "--columns=a,a")) {
            staffa("export", file, "-o", csv, "--overwrite", bad).failure();
        }
        assertThat(staffa("export", file, "-o", folder.resolve("out.xml")).usageError())
                .contains(".jsonl");
        assertThat(csv).hasContent("old");
        staffa("export", file, "-o", csv, "--overwrite").output();
        assertThat(csv).hasContent("a\n1\n");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.staffa", "out.csv");
    }

    private static String contents(Path file) {
        return staffa("schema", file).output()
                + staffa("head", file, "--format", "jsonl").output();
    }
}
