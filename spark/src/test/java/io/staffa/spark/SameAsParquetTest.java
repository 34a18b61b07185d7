package io.staffa.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Values;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded random queries return what they return on Parquet, however the rows are stored. */
class SameAsParquetTest {
    private static final int QUERIES = Integer.getInteger("staffa.spark.queries", 40);
    private static final List<String> LAYOUTS = List.of("thinned", "widened", "partitioned", "indexed", "grouped");
    private static final SparkSession SESSION = ReadFixtures.interpretingSession();
    private static final WriterOptions SMALL = WriterOptions.defaults().blockletRows(1024);

    @TempDir
    static Path folder;

    @BeforeAll
    static void store() throws IOException {
        // Sums wrap, and so have a value to compare. Parquet's own filters are wrong about NaN and -0.0.
        SESSION.conf().set("spark.sql.ansi.enabled", false);
        SESSION.conf().set("spark.sql.parquet.filterPushdown", false);
        SESSION.conf().set("spark.sql.files.maxPartitionBytes", 40_000);
        String parquet = folder.resolve("parquet").toString();
        SESSION.sql(RandomSql.rows()).write().parquet(parquet);
        SESSION.read().parquet(parquet).createOrReplaceTempView("parquet");
        save("SELECT * FROM parquet", "source");
        Dataset rows = ReadFixtures.rowsOf(folder.resolve("source"));

        TableEditor thinned = TableEditor.at(folder.resolve("thinned"));
        Dataset unwanted = new Dataset(
                rows.schema(),
                rows.rows().stream()
                        .limit(700)
                        .map(row -> {
                            Object[] values = row.toArray();
                            values[0] = -5L;
                            return Arrays.asList(values);
                        })
                        .toList());
        ReadFixtures.write(
                thinned.create(
                        rows.schema(),
                        TableOptions.defaults().layout(SMALL.sortBy("i, s")).files(3)),
                rows.concat(unwanted));
        assertThat(thinned.delete(Filter.equal("id", -5))).isEqualTo(700);

        save(
                "SELECT * EXCEPT (grown, late, box), tinyint(grown) AS grown,"
                        + " IF(box IS NULL, NULL, struct(box.n, box.deep)) AS box FROM parquet WHERE id < 2500",
                "widened");
        ReadFixtures.write(
                TableEditor.at(folder.resolve("widened")).append(rows.schema()),
                rows.filter(new Filter.Comparison("id", Filter.Operator.GREATER_OR_EQUAL, 2500)));

        for (String part : List.of("a", "b", "__HIVE_DEFAULT_PARTITION__")) {
            ReadFixtures.file(
                    Files.createDirectories(folder.resolve("partitioned/part=" + part))
                            .resolve("000000_0"),
                    ReadFixtures.without(
                            "part", rows, part.length() == 1 ? Filter.equal("part", part) : Filter.isNull("part")));
        }
        WriterOptions indexed =
                SMALL.sortBy("d DESC").index("inverted:s").index("treemap:big").index("bloom:j");
        ReadFixtures.write(StaffaWriter.create(folder.resolve("indexed"), rows.schema(), indexed), rows);
        WriterOptions grouped = SMALL.columnGroup("box, items, tags, s, i, f");
        ReadFixtures.write(StaffaWriter.create(folder.resolve("grouped"), rows.schema(), grouped), rows);
        for (String layout : LAYOUTS) {
            ReadFixtures.read(SESSION, folder.resolve(layout)).createOrReplaceTempView(layout);
        }
    }

    static IntStream seeds() {
        return IntStream.range(0, QUERIES);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aQueryReturnsTheSame(int seed) {
        // Generated code reads the vectors in its own way.
        SESSION.conf().set("spark.sql.codegen.wholeStage", seed % 3 == 0);
        assertSame(new RandomSql(seed).query(seed), LAYOUTS.get(seed % LAYOUTS.size()));
    }

    @ParameterizedTest
    @CsvSource({
        "d, =, indexed",
        "s, <=>, indexed",
        "price, =, thinned",
        "moment, =, grouped",
        "late, <=>, widened",
        "part, <=>, partitioned"
    })
    void aJoinOnAFewKeysReturnsTheSame(String key, String operator, String layout) {
        assertSame(
                "SELECT /*+ BROADCAST(b) */ a.id, b.id FROM %1$s a JOIN %1$s b ON a.%2$s %3$s b.%2$s WHERE b.id %% 700 = 1"
                        .formatted(RandomSql.TABLE, key, operator),
                layout);
    }

    private static void assertSame(String query, String layout) {
        List<String> found = answer(query, layout);
        List<String> expected = answer(query, "parquet");
        int same = (int) IntStream.range(0, Math.min(found.size(), expected.size()))
                .takeWhile(row -> found.get(row).equals(expected.get(row)))
                .count();
        assertThat(found.stream().skip(same).limit(3).toList())
                .as("%s, on %s, from row %d", query, layout, same)
                .isEqualTo(expected.stream().skip(same).limit(3).toList());
    }

    private static void save(String query, String name) {
        SESSION.sql(query).write().format("staffa").save(folder.resolve(name).toString());
    }

    private static List<String> answer(String query, String table) {
        // Either zero may stand for a group, or be its least value.
        boolean picksZeros = query.contains("min(") || query.contains("max(") || query.contains("GROUP BY");
        boolean mergesZeros = picksZeros || query.contains("DISTINCT");
        return SESSION.sql(query.replace(RandomSql.TABLE, table)).collectAsList().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> textOf(mergesZeros ? Values.canonical(row.get(i)) : row.get(i)))
                        .toList()
                        .toString())
                .sorted()
                .toList();
    }

    private static String textOf(Object value) {
        return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
    }
}
