package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionSkippingTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void writeFiles() throws IOException {
        write(1, "n BIGINT, x DOUBLE", "{\"n\":5000000000,\"m\":1,\"x\":0.5,\"note\":\"a\",\"s\":{\"p\":1,\"q\":2}}");
        write(2, "n INT, x FLOAT", "{\"n\":7,\"m\":7,\"x\":0.1,\"s\":{\"p\":3}}");
        write(3, "n INT", "{\"n\":8,\"m\":9}");
    }

    private static void write(int day, String schema, String row) throws IOException {
        Path input = Files.writeString(folder.resolve("_input.json"), row);
        staffa("import", input, "-o", folder.resolve("day=" + day + "/a.staffa"), "--schema", schema)
                .output();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        n, day            | day = 2                          |                   | 1 | 7,2
        count(*), sum(n)  | day > 1 AND (n > 0 AND day < 9)  |                   | 2 | 2,15
        t.n               | t.day IN (2, 4) AND n < 5e9      |                   | 1 | 7
        day, max(n)       | NOT day = 1                      | GROUP BY day      | 2 | 2,7
        count(*), min(n)  | day = 9                          |                   | 0 | 0,
        n                 | day = 2 OR n = 8                 |                   | 3 | 7
        *                 | day = 2                          |                   | 1 | 7,7,0.10000000149011612,
        t.*               | day = 2                          |                   | 1 | 7,7,0.10000000149011612,
        n, note           | day = 2                          |                   | 1 | 7,
        n                 | day = 2 AND x > 0.1              |                   | 1 | 7
        x                 | day = 2                          |                   | 1 | 0.10000000149011612
        s                 | day = 2                          |                   | 1 | null
        s.p               | day = 2                          |                   | 1 | 3
        n                 | day = 2 AND n = m                |                   | 1 | 7
        n AS note         | day = 2                          | GROUP BY n, note  | 1 | 7
        """)
    void answersAsTheWholeFolderDoes(String columns, String where, String rest, int filesRead, String text) {
        String start = "SELECT " + columns + " FROM '" + folder + "' t WHERE ";
        String end = rest == null ? "" : " " + rest;
        Run run = staffa("query", start + where + end, "--format=csv", "--stats");
        // No m is NULL, so this asks for the same rows with no conjunct on partition columns alone.
        Run whole = staffa("query", start + "(" + where + ") OR m IS NULL" + end, "--format=csv", "--stats");
        assertThat(whole.err()).contains("\"files_total\":3,\"files_read\":3,");
        assertThat(run.output()).isEqualTo(whole.output()).contains(text);
        assertThat(run.err()).contains("\"files_total\":3,\"files_read\":" + filesRead + ",");
    }

    @ParameterizedTest
    @ValueSource(strings = {"old.staffa", "year=2023/old.staffa"})
    void aFilterDoesNotHideAFileThatStoresThePartitionColumn(String name, @TempDir Path sales) throws IOException {
        staffa("import", Files.writeString(sales.resolve("_a.csv"), "year,v\n2024,20\n"), "-o", sales.resolve(name))
                .output();
        staffa(
                        "import",
                        Files.writeString(sales.resolve("_b.csv"), "v\n1\n"),
                        "-o",
                        sales.resolve("year=2024/p.staffa"))
                .output();
        assertThat(staffa("query", "SELECT count(*) FROM '" + sales + "' WHERE year = 2024")
                        .failure())
                .contains("\"year\" is both", "old.staffa");
    }
}
