package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonImportTest {
    @TempDir
    Path folder;

    @Test
    void refusesShortTextThatWouldFillTheHeapWithMissingFields() throws IOException {
        String wide = IntStream.range(0, 200).mapToObj(i -> "\"k" + i + "\":1").collect(joining(",", "{", "}"));
        String row = "{\"a\":[" + wide + ",{}".repeat(2_000_000) + "]}";
        assertThat(importText(row).failure()).contains("line 1", "8388608 values", "STRING");
        importText(row, "--schema", "a STRING").output();
    }

    /** The values are those of one key in successive rows. Unless others are given, they come back as they are. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1;-9223372036854775808;null       | BIGINT           |
            1;18446744073709551617            | DECIMAL(38,0)    |
            1;2.5;1e3                         | DOUBLE           | 1.0;2.5;1000.0
            0.5;9007199254740993              | DECIMAL(18,1)    | 0.5;9007199254740993.0
            0.12345678901234567891            | DECIMAL(38,20)   |
            1e400;1.50                        | STRING           | "1e400";"1.50"
            "NaN";1.5;-Infinity;-0.0          | DOUBLE           | "NaN";1.5;"-Infinity";-0.0
            "NaN";"Infinity"                  | STRING           |
            "12";"00501";"true";"";" a "      | STRING           |
            "03/04/2020"                      | STRING           |
            "2020-02-29";null                 | DATE             |
            "2020-02-29";""                   | STRING           |
            "2020-02-29";"2021-02-29"         | STRING           |
            "14:05:00.5"                      | TIME             |
            "2020-02-29T01:00:00+02:00"       | TIMESTAMPTZ      | "2020-02-28 23:00:00Z"
            "2020-02-29 01:00:00.000000001"   | TIMESTAMP(9)     |
            true;false                        | BOOLEAN          |
            true;1                            | STRING           | "true";"1"
            1.50;"n/a";[1.0E2, {"b": null}]   | STRING           | "1.50";"n/a";"[1.0E2,{\\"b\\":null}]"
            [];{}                             | STRING           | "[]";"{}"
            null                              | STRING           |
            [];null                           | ARRAY<STRING>    |
            {};null                           | MAP<STRING, STRING>  |
            [[1],[],null,[null]]              | ARRAY<ARRAY<BIGINT>> |
            [1,"x"]                           | ARRAY<STRING>    | ["1","x"]
            [{"x":1}];[{},{"y":true}]         | ARRAY<STRUCT<x BIGINT, y BOOLEAN>> | [{"x":1,"y":null}];[{"x":null,"y":null},{"x":null,"y":true}]
            {"k":1,"K":2,"k_1":3,"":4}        | STRUCT<k BIGINT, K_2 BIGINT, k_1 BIGINT, column4 BIGINT> | {"k":1,"K_2":2,"k_1":3,"column4":4}
            "\\ud83d\\ude00"                  | STRING           | "😀"
            """)
    void infersTheTypeThatLosesNothing(String values, String type, String expected) throws IOException {
        importText(lines(values)).output();
        assertThat(schema()).isEqualTo("a " + type);
        assertThat(rows()).isEqualTo(lines(expected == null ? values : expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"2020-01-01":"7"}       | MAP<DATE, INT>             | {"2020-01-01":7}
            {"[1]":"00ff"}           | MAP<ARRAY<INT>, BINARY>    | {"[1]":"00ff"}
            {"X":1}                  | STRUCT<x FLOAT, y INT>     | {"x":1.0,"y":null}
            {"x":1,"x":2}            | STRING                     | "{\\"x\\":1,\\"x\\":2}"
            """)
    void readsDeclaredTypes(String value, String type, String expected) throws IOException {
        importText(lines(value), "--schema", "A " + type).output();
        assertThat(schema()).isEqualTo("a " + type);
        assertThat(rows()).isEqualTo(lines(expected));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\ufeff{\"a\":1}\r\n\r\n{\"a\":2}\r\n",
                "[\n {\n  \"a\": 1\n },\n {\n  \"a\": 2\n }\n]\n",
                "{\"a\":1}{\"a\":2}",
                "[{\"a\":1}]\n[]\n[{\"a\":2}]"
            })
    void everyLayoutGivesTheSameRows(String text) throws IOException {
        importText(text).output();
        assertThat(rows()).isEqualTo(lines("1;2"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"a":1,"a":2}         |                       | column 8, at /a: an object has the key 'a' twice
            {"a":{"k":1,"k":2}}   | a MAP<STRING, INT>    | twice
            {"a":"\\ud83d!"}      |                       | column 6, at /a: the text has \\ud83d
            {"\\ude00":1}         |                       | lone surrogate
            {"a":[1,}             |                       | column 9: the JSON is not valid
            {"a":"cut             |                       | ends in the middle
            [[1]]                 |                       | a row must be an object
            7                     |                       | a row must be an object
            {"a":[1.5]}           | a ARRAY<INT>          | column 7, at /a/0: '1.5' does not fit INT
            {"a":1}               | a ARRAY<INT>          | does not fit ARRAY<INT>
            {"a":{"y":1}}         | a STRUCT<x INT>       | the key 'y' is not among the fields
            {"a":{}}              | a STRUCT<x INT NOT NULL> | NOT NULL
            """)
    void errorsNameTheirPlace(String row, String declared, String message) throws IOException {
        String text = "{\"a\":null}\n" + row;
        Run run = declared == null ? importText(text) : importText(text, "--schema", declared);
        assertThat(run.failure()).contains("in.jsonl, line 2, column ", message);
        assertThat(output()).doesNotExist();
    }

    @Test
    void theLastLineCounts() throws IOException {
        importText("{\"n\":1,\"p\":{\"x\":1}}\n".repeat(20_000) + "{\"n\":2.5,\"p\":{\"q\":{\"y\":true}},\"z\":\"hi\"}")
                .output();
        assertThat(query("SELECT count(*), sum(n), count(p.x), count(p.q.y), max(z)"))
                .endsWith("\n20001,20002.5,20000,1,hi\n");
    }

    @Test
    void manyKeysMakeAMapWhoseTypeCoversEarlierValues() throws IOException {
        String first = "{\"a\":{\"j\":{\"n\":1},\"J\":{\"n\":0.5}}}\n";
        String rest = repeated(30_000, i -> "{\"a\":{\"k" + i + "\":{\"n\":2}}}\n", "");
        assertThat(importText(first + rest).err()).contains("over 200 different keys");
        assertThat(schema()).isEqualTo("a MAP<STRING, STRUCT<n DOUBLE>>");
        assertThat(rows()).isEqualTo(first.replace(":1}", ":1.0}") + rest.replace(":2}", ":2.0}"));
    }

    @Test
    void inputPastALimitIsRefused() throws IOException {
        assertThat(importText(lines("[".repeat(101))).failure()).contains("100 deep");
        assertThat(importText(repeated(20_001, i -> "{\"k" + i + "\":1}", "\n")).failure())
                .contains("line 20001", "20000 different keys");
        String wide = "{" + repeated(150, i -> "\"k" + i + "\":1", ",") + "}";
        assertThat(importText(repeated(199, i -> "{\"k" + i + "\":" + wide + ",\"j" + i + "\":" + wide + "}", "\n"))
                        .failure())
                .contains("50000 nested fields");
        assertThat(importText(lines('"' + "x".repeat(17_000_000) + '"')).failure())
                .contains("the row has over");
        String deepest = lines("[".repeat(100) + "1" + "]".repeat(100));
        importText(deepest).output();
        assertThat(rows()).isEqualTo(deepest);
    }

    @Test
    void otherEncodingsNeedTheOption() throws IOException {
        String text = lines("\"a\";\"Zoë\"");
        Path input = Files.writeString(folder.resolve("in.jsonl"), text, ISO_8859_1);
        assertThat(staffa("import", input, "-o", output()).failure()).contains("line 2, column 9", "--encoding");
        Files.writeString(input, "{}\né", ISO_8859_1);
        assertThat(staffa("import", input, "-o", output()).failure()).contains("line 2,", "--encoding");
        Files.writeString(input, text, UTF_16);
        assertThat(staffa("import", input, "-o", output()).failure()).contains("--encoding");
        staffa("import", input, "-o", output(), "--encoding", "UTF-16").output();
        assertThat(rows()).isEqualTo(text);
    }

    @Test
    void datesFollowTheGivenFormat() throws IOException {
        importText("{\"a\":\"03/04/2020\",\"b\":\"12\"}", "--date-format", "MM/dd/yyyy")
                .output();
        assertThat(rows()).isEqualTo("{\"a\":\"2020-03-04\",\"b\":\"12\"}\n");
    }

    @Test
    void noRowsNeedASchema() throws IOException {
        assertThat(importText("[]").failure()).contains("--schema");
        importText("[]", "--schema", "a INT").output();
        assertThat(schema()).isEqualTo("a INT");
    }

    private static String repeated(int count, IntFunction<String> text, String separator) {
        return IntStream.range(0, count).mapToObj(text).collect(joining(separator));
    }

    private static String lines(String values) {
        return Stream.of(values.split(";", -1))
                .map(value -> "{\"a\":" + value + "}\n")
                .collect(joining());
    }

    private Run importText(String text, String... options) throws IOException {
        Path input = Files.writeString(folder.resolve("in.jsonl"), text);
        return staffa(Stream.concat(Stream.of("import", input, "-o", output()), Stream.of(options))
                .toArray());
    }

    private Path output() {
        return folder.resolve("t.staffa");
    }

    private String schema() {
        return staffa("schema", output()).output().strip();
    }

    private String rows() {
        return staffa("head", output(), "-n", 100_000, "--format", "jsonl").output();
    }

    private String query(String select) {
        return staffa("query", select + " FROM '" + output() + "'", "--format", "csv")
                .output();
    }
}
