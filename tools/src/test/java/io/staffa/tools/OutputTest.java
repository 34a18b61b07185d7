package io.staffa.tools;

import static io.staffa.tools.SampleFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.writer.WriterOptions;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("t.staffa");
    }

    private String printed(String format) {
        return Run.staffa("head", file(), "-n", 10_000, "--format", format).output();
    }

    @Test
    void printsEveryTypeAsJson() {
        SampleFiles.write(
                file(),
                "b BOOLEAN, f FLOAT, d DECIMAL(38,20), s STRING, y BINARY, day DATE, t TIME, ts TIMESTAMP(9),"
                        + " tz TIMESTAMPTZ, n INT",
                row(
                        true,
                        0.1f,
                        new BigDecimal("1e-20"),
                        "😀\"\n",
                        new byte[] {0, -1},
                        LocalDate.of(1, 2, 3),
                        LocalTime.of(14, 5),
                        LocalDateTime.parse("1969-12-31T23:59:59.5"),
                        Instant.EPOCH,
                        null));
        assertThat(printed("jsonl"))
                .isEqualTo("{\"b\":true,\"f\":0.1,\"d\":0.00000000000000000001,\"s\":\"😀\\\"\\n\",\"y\":\"00ff\","
                        + "\"day\":\"0001-02-03\",\"t\":\"14:05:00\",\"ts\":\"1969-12-31 23:59:59.5\","
                        + "\"tz\":\"1970-01-01 00:00:00Z\",\"n\":null}\n");
    }

    @Test
    void printsTheShortestDigitsOfDoubles() {
        List<Object[]> rows = DoubleStream.of(
                        -0.0,
                        Double.parseDouble("2e23"),
                        0.1 + 0.2,
                        1e-300,
                        1e7,
                        12345678.9,
                        1e-4,
                        Double.NaN,
                        Double.NEGATIVE_INFINITY)
                .mapToObj(value -> row(value))
                .toList();
        SampleFiles.write(file(), "x DOUBLE", WriterOptions.defaults(), rows);
        assertThat(printed("json")).isEqualTo("""
                [
                {"x":-0.0},
                {"x":2.0E23},
                {"x":0.30000000000000004},
                {"x":1.0E-300},
                {"x":10000000.0},
                {"x":12345678.9},
                {"x":0.0001},
                {"x":"NaN"},
                {"x":"-Infinity"}
                ]
                """);
    }

    @Test
    void csvKeepsNullEmptyAndSpacesApart() {
        SampleFiles.write(file(), "n INT, s STRING", row(1, ""), row(2, null), row(null, " a"), row(4, "a,\"b\"\n"));
        assertThat(printed("csv")).isEqualTo("n,s\n1,\"\"\n2,\n,\" a\"\n4,\"a,\"\"b\"\"\n\"\n");
    }

    @Test
    void tableAlignsWideCharactersAndEscapesControls() {
        SampleFiles.write(
                file(),
                "\"s\t\" STRING, n INT",
                row("東京", 1),
                row("e\u0301😀", 22),
                row("\u001b[2J\n", null),
                row(null, 333));
        assertThat(printed("table").lines())
                .containsExactly(
                        "s\\t             n",
                        "-----------  ----",
                        "東京            1",
                        "e\u0301😀            22",
                        "\\u001b[2J\\n  NULL",
                        "NULL          333");
    }

    @Test
    void tablePrintsLateAndLongValuesWhole() {
        String longText = "x".repeat(500);
        List<Object[]> rows = IntStream.range(0, 3_000)
                .mapToObj(i -> row(i == 2_000 ? longText : "a", i))
                .toList();
        SampleFiles.write(file(), "s STRING, n INT", WriterOptions.defaults(), rows);
        List<String> lines = printed("table").lines().toList();
        assertThat(lines).hasSize(3_002);
        assertThat(lines.get(2)).isEqualTo("a    0");
        assertThat(lines.get(2_002)).isEqualTo(longText + "  2000");
        assertThat(lines.get(3_001)).isEqualTo("a" + " ".repeat(61) + "2999");
    }

    @Test
    void printsNoRows() {
        SampleFiles.write(file(), "n INT");
        assertThat(printed("table")).isEqualTo("n\n-\n");
        assertThat(printed("csv")).isEqualTo("n\n");
        assertThat(printed("json")).isEqualTo("[]\n");
        assertThat(printed("jsonl")).isEmpty();
    }
}
