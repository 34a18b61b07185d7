package io.staffa.spark;

import static io.staffa.spark.LocalSpark.SPARK;
import static io.staffa.spark.LocalSpark.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.spark.Places.Spot;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpatialQueryTest {
    private static final List<Spot> SPOTS = Places.random(1, 1200);

    @TempDir
    static Path folder;

    private static Dataset<Row> stored;
    private static Dataset<Row> computed;

    @BeforeAll
    static void write() {
        stored = load(Places.table(folder.resolve("spots"), SPOTS, 6));
        computed = stored.localCheckpoint();
    }

    @Test
    void boxesAndCirclesKeepWhatLoopsKeep() {
        for (Dataset<Row> rows : List.of(stored, computed)) {
            assertThat(ids(StaffaSpatial.box(rows, "loc", 179.5, -17.5, -179.5, -16)))
                    .isEqualTo(idsWhere(spot -> Math.abs(spot.x()) >= 179.5 && spot.y() >= -17.5 && spot.y() <= -16));
            for (double[] at : new double[][] {{-180, -17}, {150, 90}}) {
                assertThat(ids(StaffaSpatial.circle(rows, "LOC", at[0], at[1], 70_000)))
                        .isEqualTo(idsWhere(spot -> spot.metresTo(at[0], at[1]) <= 70_000));
            }
        }
    }

    @Test
    void theScanAnswersABoxAndSkipsFarFiles() {
        Dataset<Row> box = StaffaSpatial.box(stored, "loc", 1, 47, 2, 48).select("id");
        assertThat(ids(box))
                .isEqualTo(idsWhere(spot -> spot.x() >= 1 && spot.x() <= 2 && spot.y() >= 47 && spot.y() <= 48));
        assertThat(LocalSpark.metric(LocalSpark.scansOf(box).get(0), "filesSkipped"))
                .isGreaterThanOrEqualTo(4);
        assertThat(LocalSpark.scansOf(box).get(0).schema().fieldNames()).containsExactly("id");
    }

    @Test
    void theNearestComeInOrderWithTiesToTheEarlier() {
        List<Spot> kept = SPOTS.stream().filter(spot -> spot.id() % 3 != 1).toList();
        Spot pile = SPOTS.get(2);
        for (Dataset<Row> rows : List.of(stored, computed)) {
            Dataset<Row> some = rows.where("tag <> 't1'").selectExpr("loc AS place", "id");
            for (double[] query : new double[][] {{pile.x(), pile.y(), 1}, {-179.9, -17, 9}, {30, -90, 20_000}}) {
                List<Spot> expected = Places.byDistance(kept, query[0], query[1]).stream()
                        .limit((long) query[2])
                        .toList();
                List<Row> found = StaffaSpatial.nearest(some, "place", query[0], query[1], (int) query[2])
                        .collectAsList();
                assertThat(found.stream().map(row -> row.getInt(1)))
                        .isEqualTo(expected.stream().map(Spot::id).toList());
                assertThat(found.get(found.size() - 1).<Double>getAs("distance_metres"))
                        .isCloseTo(expected.get(found.size() - 1).metresTo(query[0], query[1]), within(1.0));
            }
        }
    }

    @Test
    void theNearestKeepToOneStateAndOpenNoFarFile() throws IOException {
        Path path = Places.table(folder.resolve("near"), SPOTS, 6);
        Dataset<Row> rows = load(path);
        List<Integer> expected =
                Places.byDistance(SPOTS, 2, 48).stream().map(Spot::id).toList();
        Dataset<Row> before = StaffaSpatial.nearest(rows, "loc", 2, 48, 3);
        TableEditor.at(path).delete(Filter.equal("id", expected.get(0)));
        Places.removeFilesFrom(path, 200);
        assertThat(ids(before)).isEqualTo(expected.subList(0, 3));
        assertThat(ids(StaffaSpatial.nearest(rows, "loc", 2, 48, 3))).isEqualTo(expected.subList(1, 4));
    }

    @Test
    void pointsAreWrittenAsGeometry() {
        Path path = folder.resolve("points");
        SPARK.sql("SELECT * FROM VALUES (1, 2.5, 48), (2, NULL, 0) AS t(id, lon, lat)")
                .withColumn("loc", StaffaSpatial.point(functions.col("lon"), functions.col("lat")))
                .write()
                .format("staffa")
                .save(path.toString());
        try (Table table = Table.open(path)) {
            assertThat(table.scan().orderBy("id").rows().stream().map(row -> row.value("loc")))
                    .containsExactly(Geometries.point(2.5, 48), null);
        }
    }

    @Test
    void badArgumentsAreRefusedAtOnce() {
        assertThatThrownBy(() -> StaffaSpatial.box(stored, "tag", 0, 0, 1, 1)).hasMessageContaining("not a geometry");
        assertThatThrownBy(() -> StaffaSpatial.circle(computed, "loc", 48, 120, 1))
                .hasMessageContaining("Longitude comes first");
        assertThatThrownBy(() -> StaffaSpatial.nearest(stored, "loc", 0, 0, 0))
                .hasMessageContaining("1 nearest row or more");
    }

    private static List<Integer> ids(Dataset<Row> rows) {
        return rows.collectAsList().stream().map(row -> row.getInt(0)).toList();
    }

    private static List<Integer> idsWhere(Predicate<Spot> test) {
        List<Integer> ids =
                SPOTS.stream().filter(Spot::isPoint).filter(test).map(Spot::id).toList();
        assertThat(ids).isNotEmpty();
        return ids;
    }
}
