package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static io.staffa.tools.SampleFiles.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB and Staffa each read the same JSON, and must print the same answers. */
class NestedSqlTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void importRandomRows() throws IOException {
        Random random = new Random(5);
        Files.writeString(
                folder.resolve("in.jsonl"),
                IntStream.range(0, 3_000).mapToObj(id -> randomRow(id, random)).collect(joining()));
        staffa("import", folder.resolve("in.jsonl"), "-o", folder.resolve("t.staffa"), "--sort-by", "pos.x")
                .output();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM $T ORDER BY id",
                "SELECT t.* FROM $T AS t WHERE t.pos.x BETWEEN 2 AND 4 ORDER BY t.id",
                "SELECT pos.x AS a, \"pos.x\" AS b, tags FROM $T WHERE pos.x < \"pos.x\" ORDER BY \"pos.x\", pos.x, id",
                "SELECT pos.x AS a, count(tags) AS b, count(pos.\"in\") AS c, max(\"pos.x\") AS d FROM $T GROUP BY pos.x ORDER BY pos.x",
                "SELECT min(pos.x) AS a, min(\"pos.x\") AS b, count(DISTINCT \"my pos\".\"a b\") AS c FROM $T",
                "SELECT count(*) AS n FROM $T WHERE tags IS NULL OR (pos IS NOT NULL AND pos.\"in\" IS NULL)",
                "SELECT id FROM $T WHERE NOT NULL OR POS . \"in\".ok ORDER BY id",
                "SELECT id AS x FROM $T pos WHERE \"my pos\".\"a b\" LIKE 'b%' AND pos.pos.x IN (1, 7) ORDER BY pos.id DESC LIMIT 9",
                "SELECT \"my pos\".\"a b\" AS a, pos.x AS b, count(*) AS n FROM $T GROUP BY ROLLUP (\"my pos\".\"a b\", pos.x) ORDER BY 1, 2, 3"
            })
    void answersAsDuckDbDoes(String sql) throws IOException, SQLException {
        Path expected = folder.resolve("expected.jsonl");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckDb = connection.createStatement()) {
            String table = "read_json('" + folder.resolve("in.jsonl") + "')";
            duckDb.execute("COPY (" + sql.replace("$T", table) + ") TO '" + expected + "' (FORMAT json)");
        }
        assertThat(query(sql, folder.resolve("t.staffa"), "jsonl").output())
                .isNotEmpty()
                .isEqualTo(Files.readString(expected));
    }

    @Test
    void quotesTellAColumnFromAField() {
        Path file = SampleFiles.write(folder.resolve("q.staffa"), "a STRUCT<b INT>, \"c.d\" INT", row(List.of(1), 2));
        assertThat(query("SELECT \"a.b\" FROM $T", file, "csv").failure()).contains("dot outside the quotes");
        assertThat(query("SELECT c.d FROM $T", file, "csv").failure()).contains("no struct field c.d");
        assertThat(query("SELECT a.z FROM $T", file, "csv").failure()).contains("a.z", "a.b");
        assertThat(query("SELECT * FROM $T WHERE a = 1", file, "csv").failure()).contains("STRUCT");
        assertThat(query("SELECT a.b, \"c.d\" FROM $T", file, "csv").output()).isEqualTo("a.b,c.d\n1,2\n");
    }

    @Test
    void tablesShowJsonWithoutControlCharacters() {
        Path file = SampleFiles.write(folder.resolve("c.staffa"), "a ARRAY<STRING>", row(List.of("\033\u009b")));
        assertThat(staffa("get", file, "--row", 0).output()).endsWith("\n[\"\\u001B\\u009b\"]\n");
    }

    private static Run query(String sql, Path file, String format) {
        return staffa("query", sql.replace("$T", "'" + file + "'"), "--format", format);
    }

    private static String randomRow(int id, Random random) {
        String inner = orNull("{\"ok\":" + orNull(random.nextBoolean(), random) + "}", random);
        String pos = orNull("{\"x\":" + orNull(random.nextInt(9), random) + ",\"in\":" + inner + "}", random);
        String tags = IntStream.range(0, random.nextInt(3))
                .mapToObj(i -> orNull("{\"n\":[" + i + "]}", random))
                .collect(joining(",", "[", "]"));
        String word = orNull("\"" + (char) ('a' + random.nextInt(3)) + "é\"", random);
        return "{\"tags\":" + orNull(tags, random) + ",\"id\":" + id + ",\"pos\":" + pos + ",\"pos.x\":"
                + random.nextInt(20) + ",\"my pos\":" + orNull("{\"a b\":" + word + "}", random) + "}\n";
    }

    private static String orNull(Object value, Random random) {
        return random.nextInt(5) == 0 ? "null" : value.toString();
    }
}
