package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static io.staffa.tools.SampleFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Geometries;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that DuckDB takes part in. */
class FullSqlTest {
    private static final int ROWS = 20_000;

    @TempDir
    static Path folder;

    private static Path events;

    /** The same rows, which DuckDB reads with no part of Staffa in the way. */
    private static Path parquet;

    @BeforeAll
    static void writeEvents() {
        SplittableRandom random = new SplittableRandom(20);
        List<Object[]> rows = new ArrayList<>();
        for (int id = 0; id < ROWS; id++) {
            Instant time = Instant.parse("2024-01-01T00:00:00Z").plusMillis(id * 60_001L);
            rows.add(row(
                    id,
                    id % 11 == 0 ? null : random.nextInt(40),
                    id % 13 == 0 ? null : "k" + id / 100 + "_%",
                    BigDecimal.valueOf(id, 2),
                    BigDecimal.valueOf(id - 100, 1).scaleByPowerOfTen(22),
                    id % 17 == 0 ? Double.NaN : id / 10.0,
                    id / 10f,
                    LocalDate.ofInstant(time, ZoneOffset.UTC),
                    LocalDateTime.ofInstant(time, ZoneOffset.UTC),
                    time,
                    LocalTime.ofSecondOfDay(id),
                    new byte[] {(byte) (id >> 8), (byte) id},
                    id % 7 == 0 ? null : id > ROWS - 100,
                    id % 19 == 0 ? null : List.of(id, List.of("t" + id / 1000)),
                    List.of(id % 3, id % 5)));
        }
        events = SampleFiles.write(
                folder.resolve("events.staffa"),
                "id INT, n INT, name STRING, price DECIMAL(9,2), wide DECIMAL(30,1), x DOUBLE, f FLOAT, day DATE, ms TIMESTAMP(3),"
                        + " tz TIMESTAMPTZ, clock TIME, raw BINARY, late BOOLEAN, s STRUCT<a INT, t STRUCT<b STRING>>, tags ARRAY<INT>",
                WriterOptions.defaults().blockletRows(4096),
                rows);
        parquet = folder.resolve("events.parquet");
        staffa("export", events, "-o", parquet).output();
    }

    private static Run query(String sql, Object... options) {
        return staffa(Stream.concat(
                        Stream.of("query", sql.replace("$T", "'" + events + "'"), "--format=csv"), Stream.of(options))
                .toArray());
    }

    private static long passedOn(Run run) {
        return Pattern.compile("passed on (\\d+) row")
                .matcher(run.err())
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .sum();
    }

    private static Run assertAnswersAsDuckDb(String sql) {
        Run run = query(sql, "--explain");
        assertThat(run.output())
                .isEqualTo(query(sql.replace("$T", "'" + parquet + "'")).output());
        assertThat(run.err()).contains("DuckDB ran the rest");
        return run;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id = 77",
                "id + 1 BETWEEN 70 AND 80",
                "id IN (3, 900, 19000)",
                "id IN (1, 3, 5, 7, 9, 11, 13, 15, 17, 1900)",
                "id NOT IN (1, 5) AND id < 9",
                "id < 10 OR id > 19990",
                "id < 10 OR n = 3 AND id < 500",
                "id < 10.5",
                "id::BIGINT = 5",
                "n IS NULL",
                "n IS NOT DISTINCT FROM 3",
                "NOT (n > 1 OR id > 900)",
                "n = id",
                "name = 'k7_%'",
                "name LIKE 'k17%'",
                "name LIKE '%99%'",
                "name LIKE '_19_%' AND name NOT LIKE 'k190%'",
                "contains(name, '9_%')",
                "ends_with(name, '55_%')",
                "name <= ''",
                "price BETWEEN 1.005 AND 2",
                "wide < -50000000000000000000000",
                "wide > 19890000000000000000000000",
                "x > 1990",
                "x <= 0.3",
                "f = 0.1::FLOAT",
                "day = '2024-01-03'",
                "day > TIMESTAMP '2024-01-13 00:00:01'",
                "ms < TIMESTAMP '2024-01-01 00:05:00.0055'",
                "tz < TIMESTAMPTZ '2024-01-01 03:00:00+02'",
                "tz > now() - INTERVAL 1 DAY",
                "clock < '00:00:09'",
                "raw = X'015C' OR raw = X'00ff'",
                "late",
                "s.a = 20",
                "s.t.b = 't3'",
                "s IS NULL"
            })
    void aConditionIsPushedDownExactly(String condition) {
        Run run = assertAnswersAsDuckDb("SELECT id + 0 FROM $T WHERE " + condition);
        assertThat(passedOn(run)).isEqualTo(run.out().lines().count() - 1);
    }

    /** A filter on the bare column would lose rows. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "x = 'NaN'",
                "x < 'inf' AND id < 40",
                "price::INT = 2",
                "ms::DATE = '2024-01-02'",
                "f::DOUBLE > 0.1 AND id < 4",
                "f = 0.1::DOUBLE OR id = 5",
                "s.a::VARCHAR < '101'",
                "TRY_CAST(id AS TINYINT) IS NULL AND id < 200",
                "name COLLATE nocase = 'K7_%'",
                "name ILIKE 'K7_%'",
                "n NOT IN (1, NULL) OR id = 5",
                "NOT (n % 2 = 0 AND id > 5) AND id < 30",
                "id < 5 OR id % 5000 = 0",
                "coalesce(n, 99) = 99",
                "n IS DISTINCT FROM 3 AND id < 50",
                "day < 'infinity' AND id < 3",
                "clock < '24:00' AND id < 3",
                "tags = [1, 1] AND id < 50",
                "s = {'a': 5, 't': {'b': 't0'}}"
            })
    void anyOtherConditionKeepsItsRows(String condition) {
        assertThat(assertAnswersAsDuckDb("SELECT id + 0 FROM $T WHERE " + condition)
                        .out()
                        .lines())
                .hasSizeGreaterThan(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-- all of them\nSELECT count(*) + 0 FROM $T",
                "SELECT events.id + 0 FROM $T LIMIT 3 OFFSET 19000",
                "SELECT count(*) FROM $T a LEFT JOIN $T b ON a.id = b.n AND b.id < 50 WHERE a.id < 99 AND b.id IS NULL",
                "SELECT count(*) FROM $T a FULL JOIN $T b ON a.id = b.id + 5 AND a.n = 1 WHERE b.id IS NULL OR b.id < 9",
                "SELECT count(*), sum(b.id) FROM $T a ASOF JOIN $T b ON a.tz > b.tz WHERE b.n = 3",
                "SELECT sum(b.id) FROM $T a POSITIONAL JOIN $T b WHERE a.n = 3",
                "SELECT r FROM (SELECT id, row_number() OVER (ORDER BY id) r FROM $T) WHERE id = 500",
                "SELECT id FROM (FROM $T ORDER BY id LIMIT 5) WHERE id > 2",
                "SELECT sum(id - m) FROM (SELECT id, min(id) OVER (PARTITION BY n) m FROM $T)",
                "SELECT id FROM $T QUALIFY row_number() OVER (PARTITION BY n ORDER BY x, id) = 1 ORDER BY id",
                "SELECT n, count(DISTINCT day), count(DISTINCT name) FROM $T GROUP BY CUBE (n, late) ORDER BY ALL",
                "WITH c AS (FROM $T) SELECT count(*) FROM c a JOIN c b ON a.id = b.n WHERE a.id < 5 AND b.late",
                "WITH c AS NOT MATERIALIZED (FROM $T) SELECT (SELECT max(x) FROM c WHERE id < 9), (SELECT min(day) FROM c WHERE late)",
                "WITH c AS (FROM $T) SELECT id FROM c WHERE n = 1 UNION ALL SELECT id FROM c WHERE n = 2 ORDER BY 1 LIMIT 3",
                "WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT e.id * 2 FROM r JOIN $T e ON e.id = r.i) SELECT max(i) FROM r",
                "WITH unused AS (FROM $T) SELECT count(*) FROM $T WHERE false",
                "SELECT nullif((SELECT max(id) FROM $T), 0) a, (SELECT min(id) FROM $T WHERE late) BETWEEN 1 AND 99999 b",
                "SELECT id FROM $T a WHERE id < 30 AND EXISTS (FROM $T b WHERE b.n = a.id AND b.id < 20) ORDER BY 1",
                "SELECT 'é€😀', tag, sum(s.a) FROM /* 😀 */ $T, unnest(tags) u(tag) GROUP BY ALL ORDER BY ALL; -- done",
                "PIVOT (SELECT late, n % 2 AS odd FROM $T) ON odd IN (0, 1) USING count(*) ORDER BY late",
                "SELECT avg(ms), sum(late), min(tags), count(DISTINCT s) FROM $T",
                "SELECT tags, count(*) FROM $T GROUP BY tags ORDER BY tags",
                "SELECT count(*) FROM $T WHERE day > DATE '2024-1-9' AND tz < TIMESTAMPTZ '2024-01-12 10:00:00 Europe/Paris'",
                "SELECT id, s.a FROM $T WHERE s.a > 2 AND length(s.t.b) % 2 = 0 ORDER BY name, id LIMIT 3",
                "SELECT max(tz) - min(tz), [INTERVAL 1 DAY], 1 AS a, 2 AS a FROM $T;"
            })
    void aQueryGivesDuckDbsAnswer(String sql) {
        assertAnswersAsDuckDb(sql);
    }

    @Test
    void eachReferenceHasItsOwnColumnsAndFilter() {
        String explained = assertAnswersAsDuckDb(
                        "SELECT a.x, b.day FROM $T a JOIN $T b ON a.id = b.n WHERE a.id = 3 AND b.id < 99 ORDER BY b.id")
                .err();
        assertThat(explained)
                .contains("for id, x, with a filter on id. It passed on 1 row.", "for id, n, day, with a filter on ");
        for (String named : List.of(
                "WITH c AS (FROM $T) SELECT x FROM c WHERE id < 4.5",
                "WITH c AS (SELECT id, x FROM $T WHERE id IN (1, 5) ORDER BY x LIMIT 3) SELECT x FROM c JOIN range(9) ON range = id ORDER BY 1")) {
            assertThat(assertAnswersAsDuckDb(named).err()).contains("for id, x, with a filter on id.");
        }
        String correlated =
                "SELECT count(*) FROM $T a JOIN range(99) ON range = n WHERE late AND price > (SELECT avg(price) FROM $T b WHERE b.n = range AND b.id < 50)";
        assertThat(passedOn(assertAnswersAsDuckDb(correlated))).isLessThan(150);
        assertThat(query("SELECT id FROM $T LIMIT 1", "--explain").err()).contains("Staffa ran all");
    }

    @Test
    void bothPathsPrintEveryTypeAndSortNullAlike() {
        Instant time = Instant.parse("1969-12-31T23:59:59.123456789Z");
        LocalDateTime local = LocalDateTime.ofInstant(time, ZoneOffset.UTC);
        Path file = SampleFiles.write(
                folder.resolve("types.staffa"),
                "i TINYINT, h SMALLINT, l BIGINT, f FLOAT, d DOUBLE, t3 TIME(3), t9 TIME(9), s3 TIMESTAMP(3), s9 TIMESTAMP(9),"
                        + " z3 TIMESTAMPTZ(3), z9 TIMESTAMPTZ(9), day DATE, w DECIMAL(38,10), m MAP<STRING, ARRAY<DATE>>, g GEOMETRY,"
                        + " far ARRAY<GEOMETRY(\"EPSG:3857\")>, plan GEOMETRY(\"floor 2\"), text STRING, b BINARY",
                row(
                        -128,
                        7,
                        Long.MIN_VALUE,
                        0.1f,
                        -0.0,
                        LocalTime.NOON,
                        local.toLocalTime(),
                        local.withNano(5_000_000),
                        local,
                        time.truncatedTo(ChronoUnit.MILLIS),
                        time,
                        LocalDate.of(-5, 1, 1),
                        new BigDecimal("-1.5e20"),
                        Map.of("k", List.of(LocalDate.EPOCH)),
                        Geometries.parse("LINESTRING Z (1 2 3, 4 5 6)"),
                        List.of(Geometries.point(1e6, 2e6)),
                        Geometries.parse("POLYGON EMPTY"),
                        "a\0\"😀",
                        new byte[] {0, -1}),
                new Object[19]);
        for (String order : List.of("i", "i DESC")) {
            String sql = "SELECT * FROM '" + file + "' ORDER BY " + order;
            assertThat(staffa("query", sql + " OFFSET 0", "--format=jsonl").output())
                    .isEqualTo(staffa("query", sql, "--format=jsonl").output())
                    .startsWith("{\"i\":-128");
        }
        assertThat(staffa("query", "SELECT t.* FROM '" + file + "' t, range(2) WHERE i < range - 128", "--format=jsonl")
                        .output())
                .isEqualTo(staffa("head", file, "-n", 1, "--format=jsonl").output());
        Path copy = folder.resolve("copy.staffa");
        staffa("query", "FROM '" + file + "'", "-o", copy).output();
        assertThat(staffa("schema", copy).output()).contains("EPSG:3857", "floor 2", "TIMESTAMPTZ(9)");
        assertThat(staffa("head", copy).output()).isEqualTo(staffa("head", file).output());
    }

    @Test
    void joinsOtherFormatsAndGuessesTheirTypesFromEveryValue() throws IOException {
        Path csv = Files.writeString(folder.resolve("rates.csv"), "id,rate\n" + "1,2\n".repeat(40_000) + "2,0.25\n");
        Path json = Files.writeString(folder.resolve("names.jsonl"), "{\"id\":2,\"word\":\"two\"}\n");
        Run run = query(
                "SELECT word, rate * e.price AS due, p.f FROM $T e JOIN '" + csv + "' USING (id) JOIN '" + json
                        + "' USING (id) JOIN '" + parquet + "' p USING (id)",
                "--explain");
        assertThat(run.output()).isEqualTo("word,due,f\ntwo,0.005,0.2\n");
        assertThat(run.err()).contains("DuckDB read '" + csv);
    }

    @Test
    void aFileIsReadWhateverItsPathLooksLike() throws IOException {
        Path partition = Files.createDirectory(folder.resolve("id=9"));
        Files.writeString(partition.resolve("r1.csv"), "id,n\n1,1\n");
        Path named = Files.writeString(partition.resolve("r[1].csv"), "id,n\n2,2\n");
        assertThat(query("FROM '" + named + "'").output()).isEqualTo("id,n\n2,2\n");
    }

    @Test
    void anEarlyFailureKeepsItsCause() {
        assertThat(query("SELECT sum(name::INT) FROM $T").failure()).contains("Could not convert string 'k0_%'");
        assertThat(query("SELECT id + rowid FROM $T").failure()).contains("\"rowid\"");
        assertThat(query("SELECT try(ST_GeomFromText(name)) IS NULL AS bad FROM $T LIMIT 1 OFFSET 1")
                        .output())
                .isEqualTo("bad\ntrue\n");
    }

    @Test
    void aVersionAppliesToEveryReferenceToATable() throws IOException {
        Path csv = Files.writeString(folder.resolve("ids.csv"), "id\n1\n2\n3\n");
        Path table = folder.resolve("ids");
        staffa("import", csv, "-o", table).output();
        staffa("delete", table, "--where", "id = 2").output();
        String sql = "SELECT count(*) FROM '" + table + "' a, '" + table + "/.' b, $T e WHERE e.id = 1";
        assertThat(query(sql).output()).isEqualTo("count(*)\n4\n");
        assertThat(query(sql, "--version=1").output()).isEqualTo("count(*)\n9\n");
        assertThat(query("SELECT id + 1 FROM $T", "--version=1").failure()).contains("only a table has versions");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COPY (SELECT 1) TO '$OUT'",
                "WITH c AS (COPY (SELECT 1) TO '$OUT') FROM c",
                "SELECT 1; COPY (SELECT 1) TO '$OUT'",
                "ATTACH '$OUT'",
                "EXPLAIN ANALYZE COPY (SELECT 1) TO '$OUT'",
                "FROM enable_logging(storage = 'file', storage_path = '$OUT')",
                "SELECT (FROM query('SELECT 1'))",
                "SET threads = 1"
            })
    void aQueryOnlyReads(String sql) {
        Path out = folder.resolve("written");
        assertThat(query(sql.replace("$OUT", out.toString())).failure()).contains("one SELECT");
        assertThat(out).doesNotExist();
    }

    @Test
    void nothingIsInstalledAndSpillsArePrivate() {
        String sql =
                "SELECT current_setting('autoinstall_known_extensions') a, current_setting('autoload_known_extensions') b, current_setting('temp_directory') c";
        String settings = query(sql).output().lines().toList().get(1);
        assertThat(settings)
                .startsWith("false,false," + Path.of(System.getProperty("java.io.tmpdir"), "staffa-spill-"));
        assertThat(Path.of(settings.substring("false,false,".length()))).doesNotExist();
    }

    @Test
    void aFailureInTheMiddleIsNoShortAnswer() throws IOException {
        Path out = folder.resolve("partial.csv");
        String late = "SELECT CASE WHEN range < 3000000 THEN 1 ELSE error('too far') END FROM range(4000000)";
        assertThat(staffa("query", late, "-o", out).failure()).isEqualTo("staffa: Invalid Input Error: too far\n");
        assertThat(out).doesNotExist();

        byte[] bytes = Files.readAllBytes(events);
        bytes[bytes.length / 2] ^= 1;
        Path damaged = Files.write(folder.resolve("damaged.staffa"), bytes);
        assertThat(query("SELECT max(hash(*COLUMNS(*))) FROM '" + damaged + "'").failure())
                .contains("damaged.staffa", "checksum");
    }

    @Test
    void staffasOwnQueriesDoNotLoadDuckDb(@TempDir Path work) throws IOException, InterruptedException {
        Run.withHadoopSettings(work, "query", "SELECT n, count(*) FROM '" + events + "' GROUP BY n")
                .output();
        assertThat(work.resolve("classes.log"))
                .content()
                .contains("QueryCommand")
                .doesNotContain("org.duckdb", "org.apache.arrow");
    }
}
