package io.staffa.tools;

import static io.staffa.tools.SampleFiles.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
    @TempDir
    static Path folder;

    private static Path file;

    @BeforeAll
    static void writeFile() {
        Instant noon = Instant.parse("2001-03-01T12:00:00Z");
        LocalDate day = LocalDate.of(2001, 3, 1);
        file = SampleFiles.write(
                folder.resolve("it's a.b@c.staffa"),
                "id INT, name STRING, value DOUBLE, date DATE, key BOOLEAN, \"größe\" BIGINT, \"a.\"\"b\" BINARY,"
                        + " timestamp TIMESTAMPTZ, time TIME",
                row(1, "a\\", 1.5, day, true, Long.MAX_VALUE, new byte[] {0, -1}, noon, LocalTime.NOON),
                row(2, "50%", Double.NaN, day.plusDays(1), false, Long.MAX_VALUE - 1, null, null, null),
                row(3, "it's\n\n\n;", -0.0, null, null, 3, new byte[0], noon.plusNanos(1000), LocalTime.MIN),
                row(4, null, null, day, true, null, null, null, null));
    }

    private static Run query(String sql) {
        return Run.staffa("query", sql.replace("$T", "'" + file.toString().replace("'", "''") + "'"), "--format=csv");
    }

    private static String ids(String condition) {
        return query("SELECT id FROM $T WHERE " + condition)
                .output()
                .lines()
                .skip(1)
                .collect(joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', emptyValue = "", textBlock = """
            2 < id                                          | 3 4
            id = größe                                      | 3
            größe = 9223372036854775807                     | 1
            GRÖßE > 9223372036854775806.5                   | 1
            id < 1e400 AND id > -(-1.0e0)                   | 2 3 4
            id = '2'                                        | 2
            id IN (1, 2) AND key OR id = 3                  | 1 3
            NOT id IN (1) AND key                           | 4
            NOT NOT id = 1 OR NOT NOT NOT id < 4            | 1 4
            id NOT IN (1, NULL)                             | ~~
            id NOT BETWEEN 2 AND 3 AND key                  | 1 4
            3 BETWEEN id AND größe                          | 1 2 3
            NOT key                                         | 2
            key IS NOT TRUE                                 | 2 3
            key IS FALSE                                    | 2
            key = 'TRUE'                                    | 1 4
            NOT (NULL) OR 1 = 1 AND id = 2 OR FALSE         | 2
            value IS DISTINCT FROM 1.5                      | 2 3 4
            NULL IS NOT DISTINCT FROM value                 | 4
            value = 'NaN'                                   | 2
            value = 'nan'::DOUBLE OR value < '-inf'         | 2
            value = 0                                       | 3
            name = 'a\\' OR name = '50%'                    | 1 2
            name LIKE '%\\'                                 | 1
            name LIKE '%\\%' ESCAPE '\\'                    | 2
            name NOT LIKE '%!%' ESCAPE '!'                  | 1 3
            name LIKE 'it''s___;'                           | 3
            date = '2001-03-01'                             | 1 4
            date > DATE '2001-03-01'                        | 2
            date = CAST('2001-03-02' AS date)               | 2
            date < TIMESTAMP '2001-03-01 00:00:00.000000001' | 1 4
            timestamp = '2001-03-01T14:00:00+02:00'         | 1
            timestamp > TIMESTAMPTZ '2001-03-01 12:00:00Z'  | 3
            time >= TIME '11:59:59.9999999'                 | 1
            "a.""b" = X'00FF'                               | 1
            `id` = 1 /* OR id = 2 */ -- OR id = 3           | 1
            """)
    void filters(String condition, String expected) {
        assertThat(ids(condition)).isEqualTo(expected);
    }

    @Test
    void keepsBlankLinesAndSemicolonsInStrings() {
        assertThat(ids("\n\n\nname = 'it''s\n\n\n;'\n\n\nAND id > 0;")).isEqualTo("3");
    }

    @Test
    void namesColumns() {
        assertThat(query("select ID, id, id as id_1, key \"my key\", date AS Time from $T limit 1")
                        .output())
                .isEqualTo("id,id_2,id_1,my key,Time\n1,1,1,true,2001-03-01\n");
        assertThat(query("SELECT *, id FROM $T LIMIT 0").output())
                .isEqualTo("id,name,value,date,key,größe,\"a.\"\"b\",timestamp,time,id_1\n");
    }

    @Test
    void aggregates() {
        assertThat(query("SELECT COUNT(*), count(1), count(name) n, sum(größe), avg(id), max(date) FROM $T"
                                + " ORDER BY n, min(id)")
                        .output())
                .isEqualTo("""
                        count(*),count(*)_1,n,sum(größe),avg(id),max(date)
                        4,4,3,18446744073709551616,2.5,2001-03-02
                        """);
    }

    @Test
    void namesDistinctCountsAndQuantiles() {
        assertThat(query("SELECT count(distinct KEY), count(DISTINCT(date)), QUANTILE_DISC(id, .50) FROM $T")
                        .output())
                .isEqualTo("count(DISTINCT key),count(DISTINCT date),\"quantile_disc(id, 0.5)\"\n2,2,2\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT key FROM $T GROUP BY key                                     | key/false/true/
            SELECT sum(id) s, key k FROM $T GROUP BY k, 2, KEY ORDER BY s DESC  | s,k/5,true/3,/2,false
            SELECT count(*) FROM $T GROUP BY (key, date)                        | count(*)/1/2/1
            SELECT count(*) FROM $T GROUP BY (key), date                        | count(*)/1/2/1
            SELECT key FROM $T GROUP BY 1 ORDER BY max(id) DESC LIMIT 1         | key/true
            SELECT key, sum(id) FROM $T GROUP BY rollup(1)                      | key,sum(id)/false,2/true,5/,3/,10
            SELECT key rollup FROM $T WHERE key GROUP BY rollup                 | rollup/true
            SELECT key, count(*) FROM $T WHERE id > 9 GROUP BY key              | key,count(*)
            SELECT key, count(*) FROM $T WHERE id > 9 GROUP BY ROLLUP (key)     | key,count(*)/,0
            """)
    void groups(String sql, String lines) {
        assertThat(query(sql).output()).isEqualTo(lines.replace('/', '\n') + "\n");
    }

    @Test
    void orders() {
        assertThat(query("SELECT id FROM $T ORDER BY value DESC").output()).isEqualTo("id\n2\n1\n3\n4\n");
        assertThat(query("SELECT id AS value FROM $T ORDER BY value DESC LIMIT 2")
                        .output())
                .isEqualTo("value\n4\n3\n");
        assertThat(query("SELECT key, id FROM $T ORDER BY 1, key DESC, 2 DESC LIMIT 99999999999999999999")
                        .output())
                .isEqualTo("key,id\nfalse,2\ntrue,4\ntrue,1\n,3\n");
    }

    @Test
    void takesLongListsAndChains() {
        assertThat(ids(IntStream.range(3, 20_000).mapToObj(i -> "" + i).collect(joining(",", "id IN (", ")"))))
                .isEqualTo("3 4");
        assertThat(ids(IntStream.range(4, 10_000).mapToObj(i -> "id = " + i).collect(joining(" OR "))))
                .isEqualTo("4");
        assertThat(ids("(id > 0 AND NOT ".repeat(60) + "id = 1" + ")".repeat(60)))
                .isEqualTo("1");
    }

    @Test
    void refusesQueriesPastTheLimits() {
        String select = "SELECT id FROM $T WHERE ";
        assertThat(query(select + "(".repeat(5_000) + "key" + ")".repeat(5_000)).failure())
                .contains("depth limit")
                .doesNotContain("SET");
        assertThat(query(select + "NOT ".repeat(5_000) + "key").failure()).contains("depth limit");
        assertThat(query(select + ",".repeat(1_000_000)).failure()).contains("1000000");
        assertThat(query(select + "id = " + "1 + ".repeat(20_000) + "1").failure())
                .containsAnyOf("too long", "depth limit");
        assertThat(query(select + "(".repeat(90) + "id = = 1" + ")".repeat(90)).failure())
                .contains("syntax error");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "SELECT 1",
                "SELECT id FROM",
                "FROM $T",
                "DELETE FROM $T",
                "WITH t AS (SELECT id FROM $T) SELECT id FROM t",
                "SELECT id FROM $T; SELECT id FROM $T",
                "SELECT id FROM $T UNION SELECT id FROM $T",
                "SELECT id FROM (SELECT id FROM $T)",
                "SELECT id FROM ($T)",
                "SELECT id FROM $T, $T",
                "SELECT id FROM $T JOIN $T USING (id)",
                "SELECT id FROM $T t(a)",
                "SELECT id FROM $T TABLESAMPLE BERNOULLI (0 PERCENT)",
                "SELECT id INTO other FROM $T",
                "SELECT DISTINCT id FROM $T",
                "SELECT TOP 1 id FROM $T",
                "SELECT * EXCLUDE (id) FROM $T",
                "SELECT * AS everything FROM $T",
                "SELECT id AS a(b) FROM $T",
                "SELECT id + 1 FROM $T",
                "SELECT -id FROM $T",
                "SELECT id ISNULL FROM $T",
                "SELECT id::DOUBLE FROM $T",
                "SELECT 'id' FROM $T",
                "SELECT lower(name) FROM $T",
                "SELECT count() FROM $T",
                "SELECT count(NULL) FROM $T",
                "SELECT sum(*) FROM $T",
                "SELECT max(id, value) FROM $T",
                "SELECT max(min(id)) FROM $T",
                "SELECT sum(DISTINCT id) FROM $T",
                "SELECT count(DISTINCT *) FROM $T",
                "SELECT count(DISTINCT 1) FROM $T",
                "SELECT count(DISTINCT id, name) FROM $T",
                "SELECT count(DISTINCT (id, name)) FROM $T",
                "SELECT count(DISTINCT id ORDER BY name) FROM $T",
                "SELECT min(id ORDER BY name) FROM $T",
                "SELECT min(id LIMIT 1) FROM $T",
                "SELECT quantile_disc(id) FROM $T",
                "SELECT quantile_disc(id, value) FROM $T",
                "SELECT quantile_disc(id, NULL) FROM $T",
                "SELECT quantile_disc(DISTINCT id, 0.5) FROM $T",
                "SELECT quantile_disc(id, 0.5 ORDER BY id DESC) FROM $T",
                "SELECT quantile_disc(0.5) WITHIN GROUP (ORDER BY id) FROM $T",
                "SELECT quantile_cont(id, 0.5) FROM $T",
                "SELECT count(*) FILTER (WHERE key) FROM $T",
                "SELECT count(*) OVER () FROM $T",
                "SELECT count(*) FROM $T GROUP BY key HAVING count(*) > 1",
                "SELECT count(*) FROM $T GROUP BY ALL",
                "SELECT count(*) FROM $T GROUP BY ()",
                "SELECT count(*) FROM $T GROUP BY key DESC",
                "SELECT count(*) FROM $T GROUP BY key ASC",
                "SELECT count(*) FROM $T GROUP BY key WITH ROLLUP",
                "SELECT count(*) FROM $T GROUP BY key GROUP BY id",
                "SELECT count(*) FROM $T GROUP BY id + 1",
                "SELECT count(*) FROM $T GROUP BY 'key'",
                "SELECT count(*) FROM $T GROUP BY 1.5",
                "SELECT count(*) FROM $T GROUP BY count(*)",
                "SELECT count(*) FROM $T GROUP BY DISTINCT key",
                "SELECT count(*) FROM $T GROUP BY CUBE (key, id)",
                "SELECT count(*) FROM $T GROUP BY GROUPING SETS ((key), ())",
                "SELECT count(*) FROM $T GROUP BY key, ROLLUP (id)",
                "SELECT count(*) FROM $T GROUP BY ROLLUP (key), id",
                "SELECT count(*) FROM $T GROUP BY ROLLUP (key), ROLLUP (id)",
                "SELECT count(*) FROM $T GROUP BY ROLLUP ((key, id))",
                "SELECT count(*) FROM $T GROUP BY ROLLUP ((key, id), name)",
                "SELECT count(*) FROM $T GROUP BY ROLLUP (key, key)",
                "SELECT count(*) FROM $T GROUP BY ROLLUP (DISTINCT key)",
                "SELECT count(*) FROM $T GROUP BY ROLLUP ()",
                "SELECT count(*) FROM $T GROUP BY ROLLUP (*)",
                "SELECT grouping(key) FROM $T GROUP BY ROLLUP (key)",
                "SELECT count(*) FROM $T HAVING count(*) > 9",
                "SELECT id FROM $T WHERE id + 1 = 2",
                "SELECT id FROM $T WHERE id = 1 + 1",
                "SELECT id FROM $T WHERE id = 1_000",
                "SELECT id FROM $T WHERE id(+) = größe",
                "SELECT id FROM $T WHERE id = größe(+)",
                "SELECT id FROM $T WHERE id(+) IN (1)",
                "SELECT id FROM $T WHERE id IN ()",
                "SELECT id FROM $T WHERE id IN (größe)",
                "SELECT id FROM $T WHERE (id, name) IN ((1, 'a'))",
                "SELECT id FROM $T WHERE id BETWEEN SYMMETRIC 2 AND 1",
                "SELECT id FROM $T WHERE id = CAST('1.5' AS INT)",
                "SELECT id FROM $T WHERE name ILIKE 'A%'",
                "SELECT id FROM $T WHERE name LIKE name",
                "SELECT id FROM $T WHERE name = E'a'",
                "SELECT id FROM $T WHERE name = 'a' 'b'",
                "SELECT id FROM $T WHERE name = 'a' COLLATE nocase",
                "SELECT id FROM $T ORDER BY id NULLS FIRST",
                "SELECT id FROM $T ORDER BY -id",
                "SELECT id FROM $T LIMIT 1 OFFSET 1",
                "SELECT id FROM $T LIMIT 1, 2",
                "SELECT id FROM $T LIMIT -1",
                "SELECT id FROM $T LIMIT 1.5",
                "SELECT id FROM $T LIMIT 1 LIMIT 2",
                "SELECT id FROM $T LIMIT 1 ORDER BY id",
                "SELECT id FROM $T ORDER BY id ORDER BY name",
                "SELECT id FROM $T FETCH FIRST 1 ROWS ONLY",
                "SELECT id FROM $T FOR UPDATE"
            })
    void whatItDoesNotTranslateMeansWhatItDoesToDuckDb(String sql) {
        Path parquet = folder.resolve("same.parquet");
        Run.staffa("export", file, "-o", parquet, "--overwrite").output();
        Run expected = query(sql.replace("$T", "'" + parquet + "'"));
        Run run = query(sql);
        assertThat(run.exitCode()).as(run.err()).isEqualTo(expected.exitCode());
        assertThat(run.out().lines())
                .containsExactlyInAnyOrderElementsOf(expected.out().lines().toList());
        assertThat(run.err()).doesNotContainPattern("\\bt\\d+\\b|fault in Staffa|A filter");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT nme FROM $T                                    | no column "nme"
            SELECT current_date, upper(nme) FROM $T               | "nme" not found
            SELECT lag(id) OVER (ORDER BY id) FROM $T WHERE nme   | "nme" not found
            SELECT id FROM $T WHERE lag(id) OVER () = 1           | window function
            SELECT id FROM $T WHER id = 1                         | syntax error at or near "id"
            SELECT id FROM $T WHERE name = 'a                     | unterminated string
            SELECT id FROM $T WHERE id                            | "id" is INT
            SELECT id FROM $T WHERE id = 'one'                    | 'one' is not a number
            SELECT id FROM $T WHERE id = 1e99999999999            | is not a number
            SELECT id FROM $T WHERE date = '2001-02-30'           | '2001-02-30' is not a date
            SELECT id FROM $T WHERE name = 1                      | name
            SELECT id FROM $T WHERE "a.""b" = '00'                | X'00ff'
            SELECT id FROM $T WHERE name LIKE 'a!' ESCAPE '!'     | ends with its escape character
            SELECT id FROM $T WHERE name LIKE 'a' ESCAPE '!!'     | one character
            SELECT id FROM $T ORDER BY 2                          | from 1 to 1
            SELECT id a, name a FROM $T ORDER BY a                | several
            SELECT id, count(*) FROM $T                           | "id" is neither grouped
            SELECT count(*) FROM $T ORDER BY id                   | "id" is neither grouped
            SELECT id FROM $T ORDER BY count(*)                   | "id" is neither grouped
            SELECT * FROM $T GROUP BY id                          | "name" is neither grouped
            SELECT key FROM $T GROUP BY key ORDER BY id           | "id" is neither grouped
            SELECT id AS key FROM $T GROUP BY key                 | "id" is neither grouped
            SELECT count(*) n FROM $T GROUP BY n                  | is an aggregate
            SELECT count(*) FROM $T GROUP BY 1                    | is an aggregate
            SELECT id FROM $T GROUP BY 2                          | GROUP BY 2 is not a position
            SELECT id FROM $T GROUP BY nme                        | no column "nme"
            SELECT quantile_disc(id, -0.5) FROM $T                | from 0 to 1
            SELECT quantile_disc(id, 0.50000000000000001) FROM $T | too many digits
            SELECT id FROM a.staffa                               | 'single quotes'
            SELECT id FROM 'missing.staffa'                       | missing.staffa
            """)
    void namesMistakes(String sql, String message) {
        assertThat(query(sql).failure()).contains(message);
    }
}
