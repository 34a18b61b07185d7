package io.staffa.spark;

import static io.staffa.spark.ReadFixtures.file;
import static io.staffa.spark.ReadFixtures.read;
import static io.staffa.spark.ReadFixtures.texts;
import static io.staffa.testdata.Dataset.generate;
import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Geometries;
import io.staffa.format.Schema;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.RandomData;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;

/** What Spark makes of each type, of names, and of the schemas that users declare. */
class ReadTypesTest {
    private final SparkSession session = ReadFixtures.interpretingSession();

    @TempDir
    Path folder;

    /** Random milliseconds lie beyond Spark's 292,000 years, and random nanoseconds between its microseconds. */
    static LongStream seeds() {
        return LongStream.iterate(0, seed -> seed + 1)
                .filter(seed -> !RandomData.nestedSchema(new Dice(seed))
                        .toString()
                        .matches("(?s).*(TIMESTAMP(TZ)?\\(3|\\(9)\\).*"))
                .limit(Integer.getInteger("staffa.spark.schemas", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomNestedRowsSurviveSpark(long seed) {
        session.conf().set("spark.sql.timeType.enabled", true);
        Dice dice = new Dice(seed);
        Schema schema = RandomData.nestedSchema(dice);
        Dataset rows = RandomData.dataset(dice, schema, 1100);
        Dataset back = ReadFixtures.rowsOf(save(read(session, file(folder.resolve("in"), rows))));
        // What Spark writes is nullable, and has Spark's units of time.
        assertThat(rows.firstDifference(new Dataset(schema, back.rows()))).isEmpty();
    }

    @Test
    void readsEachFlatType() {
        Dataset rows = generate(
                "a BOOLEAN, b TINYINT, c SMALLINT, d INT, e BIGINT, f FLOAT, g DOUBLE, h DECIMAL(18,2),"
                        + " i DECIMAL(38,1), j STRING, k DATE",
                1,
                id -> row(
                        true,
                        Byte.MIN_VALUE,
                        Short.MIN_VALUE,
                        Integer.MIN_VALUE,
                        Long.MIN_VALUE,
                        -0f,
                        Double.NaN,
                        new BigDecimal("-9999999999999999.99"),
                        new BigDecimal("9".repeat(37) + ".9"),
                        "é😀",
                        LocalDate.of(1582, 10, 10)));
        org.apache.spark.sql.Dataset<Row> loaded = read(ReadFixtures.newSession(), file(folder.resolve("in"), rows));
        assertThat(loaded.first())
                .isEqualTo(RowFactory.create(rows.rows().get(0).toArray()));
        assertThat(rows.firstDifference(ReadFixtures.rowsOf(save(loaded)))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 6, 9})
    void readsAndFiltersEachUnitOfTime(int digits) {
        session.conf().set("spark.sql.timeType.enabled", true);
        LocalDateTime clock = LocalDateTime.parse("1969-12-31T23:59:59.999");
        Instant moment = Instant.parse("1900-01-01T00:00:00.001Z");
        Dataset rows = generate(
                "t TIME(#), c TIMESTAMP(#), m TIMESTAMPTZ(#), n TIMESTAMPTZ, l ARRAY<TIMESTAMP(#)>"
                        .replace("#", "" + digits),
                2,
                id -> id == 0
                        ? row(null, null, null, null, null)
                        : row(clock.toLocalTime(), clock, moment, moment, List.of(clock)));
        Path path = file(folder.resolve("in"), rows);
        assertThat(texts(read(session, path)
                        .where("t > TIME'23:59:59.998999' AND c < TIMESTAMP_NTZ'1969-12-31 23:59:59.999001' AND m = n"
                                + " AND m > TIMESTAMP'0001-01-01' AND c IN (TIMESTAMP_NTZ'9999-01-01',"
                                + " TIMESTAMP_NTZ'1969-12-31 23:59:59.999')")
                        .selectExpr("t", "c", "m", "l[0]")))
                .containsExactly(clock.toLocalTime() + "|" + clock + "|" + moment + "|" + clock);
        assertThat(texts(read(session, path).select("m", "c").groupBy("m").agg(Map.of("c", "max"))))
                .containsExactly(moment + "|" + clock, "null|null");
        assertThat(ReadFixtures.rowsOf(save(read(session, path))).rows()).isEqualTo(rows.rows());
    }

    @Test
    void timeIsAnIntervalWhereSparkHasNoTimeType() {
        session.conf().set("spark.sql.timeType.enabled", false);
        Path path = file(folder.resolve("in"), generate("t TIME(3)", 3, id -> row(LocalTime.of(id, 30))));
        assertThat(texts(read(session, path).where("t > INTERVAL '1' HOUR"))).containsExactly("PT1H30M", "PT2H30M");
        assertThat(texts(read(session, path).selectExpr("max(t)", "sum(t)"))).containsExactly("PT2H30M|PT4H30M");
    }

    @Test
    void nanosecondsAreNeverCutOff() {
        Path path =
                file(folder.resolve("in"), generate("t TIMESTAMPTZ(9)", 3, id -> row(Instant.ofEpochSecond(0, id))));
        assertThatThrownBy(() -> read(session, path).collectAsList()).hasMessageContaining("nanosAsLong=true");
        var longs = session.read().format("staffa").option("nanosAsLong", true).load(path.toString());
        assertThat(texts(longs.where("t > 0"))).containsExactly("1", "2");
        assertThat(texts(longs.selectExpr("max(t)", "count(t)"))).containsExactly("2|3");
        assertThat(texts(longs.selectExpr("sum(t)"))).containsExactly("3");
    }

    @Test
    void geometryIsWkbAtAnyDepthAndIsWrittenBack() throws ParseException {
        var shapes = List.of(Geometries.point(1, 2), Geometries.parse("POLYGON ((0 0, 1 0, 1 1, 0 0))"));
        Dataset rows = generate(
                "g GEOMETRY, s STRUCT<n INT, g GEOMETRY>, l ARRAY<GEOMETRY>, m MAP<INT, GEOMETRY>",
                3,
                id -> id == 2
                        ? row(null, null, null, null)
                        : row(shapes.get(id), Map.of("n", id, "g", shapes.get(id)), shapes, Map.of(7, shapes.get(id))));
        Path path = file(folder.resolve("in"), rows);
        Row second = read(session, path)
                .where("s.n = 1 AND g IS NOT NULL")
                .selectExpr("g", "s.g", "l[1]", "m[7]")
                .first();
        for (int column = 0; column < second.size(); column++) {
            assertThat((Object) new WKBReader().read(second.<byte[]>getAs(column)))
                    .isEqualTo(shapes.get(1));
        }
        assertThat(texts(read(session, path).selectExpr("count(g)", "count(DISTINCT g)")))
                .containsExactly("2|2");
        assertThat(ReadFixtures.rowsOf(save(read(session, path)))).isEqualTo(rows);
    }

    @Test
    void collationsAndIntervalsComeBack() {
        var written = session.sql(
                "SELECT s COLLATE UTF8_LCASE AS s, array(s COLLATE UNICODE_CI) AS l,"
                        + " make_ym_interval(n) AS y, make_dt_interval(n) AS d FROM VALUES ('a', 1), ('A', 2), ('B', 3) t(s, n)");
        var loaded = read(session, save(written));
        assertThat(loaded.schema()).isEqualTo(written.schema().asNullable());
        assertThat(texts(loaded.where("s = 'a' AND s LIKE 'a%' AND y > INTERVAL '1' YEAR AND d < INTERVAL '3' DAY")
                        .select("s", "y", "d")))
                .containsExactly("A|P2Y|PT48H");
        assertThat(loaded.groupBy("s").count().count()).isEqualTo(2);
        assertThat(texts(loaded.selectExpr("max(s)", "sum(y)", "avg(d)"))).containsExactly("B|P6Y|PT48H");
    }

    @Test
    void charIsPadded() {
        session.sql("CREATE TABLE padded (c CHAR(3), v VARCHAR(3)) USING staffa");
        session.sql("INSERT INTO padded VALUES ('a', 'a'), ('abc', 'a ')");
        assertThat(texts(session.sql("SELECT * FROM padded WHERE c = 'a' AND v = 'a'")))
                .containsExactly("a  |a");
        session.sql("DROP TABLE padded");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.b", "x`y", "q\"r", "it's, é DESC", "MiXed"})
    void anyNameServes(String name) {
        String quoted = "`" + name.replace("`", "``") + "`";
        read(
                        session,
                        save(session.sql(
                                "SELECT id AS #, named_struct('b', -id) AS a, struct(id + 10 AS #, 0 AS z) AS s FROM range(5)"
                                        .replace("#", quoted))))
                .createOrReplaceTempView("odd");
        String query = "(SELECT #, s.#, a.b FROM odd WHERE # > 0 AND s.# < 14 ORDER BY # DESC, s.# DESC LIMIT 1)"
                + " UNION ALL SELECT #, max(s.#), min(a.b) FROM odd WHERE a.b = -1 GROUP BY #";
        assertThat(texts(session.sql(query.replace("#", quoted.toLowerCase(Locale.ROOT)))))
                .containsExactly("1|11|-1", "3|13|-3");
    }

    @Test
    void aDeclaredSchemaMayBeWiderOrNameAbsentColumns() {
        String path = file(
                        folder.resolve("in"),
                        generate(
                                "n INT, k INT, f FLOAT, p DECIMAL(3,1), s STRUCT<a INT>",
                                3,
                                id -> row(id, id, id + 0.1f, id, id == 0 ? null : List.of(id))))
                .toString();
        var declared = session.read()
                .format("staffa")
                .schema(
                        "N BIGINT, k DECIMAL(12,2), f DOUBLE, p DECIMAL(30,2), s STRUCT<z: INT, a: BIGINT>, gone STRING")
                .load(path);
        assertThat(texts(declared.where("n = 1 AND n < 99999999999 AND gone IS NULL AND f > 1.1D AND k = 1")))
                .containsExactly("1|1.00|" + (double) 1.1f + "|1.00|[null,1]|null");
        assertThat(texts(declared.select("gone").limit(2))).containsExactly("null", "null");
        assertThat(texts(declared.where("s IS NOT NULL").select("s.z"))).containsExactly("null", "null");
        assertThat(texts(declared.selectExpr("max(n)", "sum(n)", "min(s.a)"))).containsExactly("2|3|1");
        assertThat(texts(declared.selectExpr("count(gone)", "sum(p)", "max(k)")))
                .containsExactly("0|3.00|2.00");
        for (String wrong : List.of("n STRING", "n SMALLINT", "n DATE", "s INT", "s STRUCT<a: STRING>", "f BIGINT")) {
            var rows = session.read().format("staffa").schema(wrong).load(path);
            assertThatThrownBy(rows::collectAsList).hasMessageContaining("cannot be read as");
        }
    }

    @Test
    void emptyFilesAndTablesHaveNoRows() {
        Path file = file(folder.resolve("in"), generate("n BIGINT, s STRING", 0, id -> row()));
        for (Path path : List.of(file, save(read(session, file)))) {
            var empty = read(session, path);
            assertThat(empty.where("n > 0").collectAsList()).isEmpty();
            assertThat(empty.count()).isZero();
            assertThat(texts(empty.selectExpr("count(*)", "sum(n)", "max(s)"))).containsExactly("0|null|null");
            assertThat(empty.groupBy("s").count().collectAsList()).isEmpty();
        }
    }

    @Test
    void aDamagedFileIsNamed() throws IOException {
        Path path = file(folder.resolve("hurt.staffa"), generate("n BIGINT", 5000, id -> row(new Dice(id).bits())));
        byte[] bytes = Files.readAllBytes(path);
        bytes[bytes.length / 2] ^= 1;
        Files.write(path, bytes);
        assertThatThrownBy(() -> read(session, path).collectAsList())
                .hasMessageContainingAll("hurt.staffa", "checksum");
    }

    private Path save(org.apache.spark.sql.Dataset<Row> rows) {
        Path path = folder.resolve("out");
        rows.write().format("staffa").save(path.toString());
        return path;
    }
}
