package io.staffa.spark;

import static io.staffa.spark.LocalSpark.SPARK;
import static io.staffa.spark.LocalSpark.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sums of decimal arithmetic are those that Spark itself works out from the same rows. */
class DecimalArithmeticTest {
    @BeforeAll
    static void write(@TempDir Path folder) {
        Dataset<Row> rows = SPARK.range(0, 90_000, 1, 1)
                .selectExpr(
                        "id",
                        "if(id % 11 = 0, NULL, concat('g', id % 3)) AS g",
                        "cast(id % 50 AS INT) AS n",
                        "if(id % 7 = 0 OR id % 3 = 1, NULL, cast(hash(id) / 100 AS DECIMAL(15,2))) AS price",
                        "cast(id % 11 / 100 AS DECIMAL(15,2)) AS rate",
                        "cast(if(id BETWEEN 5000 AND 5010, xxhash64(id) % 999999999999999999, hash(id)) AS DECIMAL(18,0)) AS large",
                        "cast(id / 7 AS DECIMAL(18,9)) AS fine");
        rows.createOrReplaceTempView("computed");
        rows.write()
                .format("staffa")
                .option("blockletRows", 8192)
                .save(folder.resolve("rows").toString());
        load(folder.resolve("rows")).createOrReplaceTempView("stored");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            true; SELECT g, sum(price * (1 - rate) * (1.5 + rate)), count(*), avg(price), sum(price * n), min(id) FROM %s GROUP BY g
            true; SELECT n, sum(large * large), sum(large - fine) FROM %s GROUP BY n
            true; SELECT sum(price * rate), count(*) FROM %s WHERE id < 0
            true; SELECT g, sum(price * rate) FROM %s WHERE g = 'g1' GROUP BY g
            true; SELECT sum(total), count(*) FROM (SELECT id, sum(rate * rate) AS total FROM %s GROUP BY id)
            false; SELECT sum(fine * fine * rate) FROM %s
            false; SELECT sum(price * cast(fine AS DECIMAL(18,2))) FROM %s
            """)
    void agreesWithSpark(boolean isPushed, String sql) {
        Dataset<Row> stored = SPARK.sql(sql.replace("%s", "stored"));
        assertThat(stored.collectAsList())
                .containsExactlyInAnyOrderElementsOf(
                        SPARK.sql(sql.replace("%s", "computed")).collectAsList());
        assertThat(LocalSpark.scansOf(stored).get(0).scan().description().contains("SUM("))
                .isEqualTo(isPushed);
    }

    @Test
    void failsOnOverflowAsSparkDoes() {
        for (String view : List.of("computed", "stored")) {
            assertThatThrownBy(() -> SPARK.sql("SELECT sum(large * large * large) FROM " + view)
                            .collectAsList())
                    .hasStackTraceContaining("ArithmeticException");
        }
    }
}
