package io.staffa.spark;

import static io.staffa.spark.LocalSpark.SPARK;
import static io.staffa.spark.LocalSpark.load;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A new user's first steps: save in the default mode, query, and go on in SQL. */
class FirstQueryTest {
    @TempDir
    Path folder;

    @Test
    void savesAndQueries() {
        Path path = folder.resolve("orders");
        SPARK.range(0, 20_000, 1, 3)
                .selectExpr(
                        "id",
                        "concat('c', id % 7) AS customer",
                        "cast(id % 1000 / 100 AS DECIMAL(3,2)) AS price",
                        "named_struct('x', id, 'y', array(id)) AS place")
                .write()
                .format("staffa")
                .option("sortBy", "id")
                .option("files", 4)
                .save(path.toString());

        Dataset<Row> lookup = load(path)
                .where("id BETWEEN 11000 AND 14000 AND place.x = 12345")
                .select("customer", "place.x");
        assertThat(lookup.collectAsList()).containsExactly(RowFactory.create("c4", 12345L));
        assertThat(LocalSpark.metric(LocalSpark.scansOf(lookup).get(0), "filesSkipped"))
                .isEqualTo(3);
        assertThat(load(path).count()).isEqualTo(20_000);
        assertThat(load(path)
                        .groupBy("customer")
                        .sum("price")
                        .groupBy()
                        .sum()
                        .first()
                        .getDecimal(0))
                .isEqualByComparingTo("99900");
    }

    @Test
    void createsAndInserts() {
        SPARK.sql("CREATE TABLE first_steps (name STRING, day INT) USING staffa PARTITIONED BY (day)");
        assertThat(SPARK.table("first_steps").count()).isZero();
        SPARK.sql("INSERT INTO first_steps VALUES ('a', 1), ('b', 2), ('d', 3)");
        SPARK.sql("INSERT OVERWRITE first_steps PARTITION (day = 2) VALUES ('c')");
        SPARK.sql("DELETE FROM first_steps WHERE name = 'd'");
        assertThat(SPARK.table("first_steps").collectAsList())
                .containsExactlyInAnyOrder(RowFactory.create("a", 1), RowFactory.create("c", 2));
    }
}
