package io.staffa.spark;

import static io.staffa.spark.LocalSpark.SPARK;
import static io.staffa.spark.LocalSpark.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.spark.Places.Spot;
import io.staffa.table.TableEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.util.Utils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpatialJoinTest {
    private static final List<Spot> LEFT = Places.random(2, 180);
    private static final List<Spot> RIGHT = Places.random(3, 1200);

    @TempDir
    static Path folder;

    private static Dataset<Row> left;
    private static Dataset<Row> right;

    @BeforeAll
    static void write() {
        left = load(Places.table(folder.resolve("left"), LEFT, 6));
        right = load(Places.table(folder.resolve("right"), RIGHT, 6));
    }

    @Test
    void pairsAreThoseOfLoopsOnTablesFoldersAndComputedRows() throws IOException {
        Path files = folder.resolve("files");
        for (int part = 0; part < 3; part++) {
            Places.file(
                    Files.createDirectories(files.resolve("part=" + part)).resolve("a.staffa"),
                    RIGHT.subList(400 * part, 400 * part + 400));
        }
        for (Dataset<Row> from : List.of(left, left.repartition(2))) {
            for (Dataset<Row> to : List.of(right, load(files))) {
                assertPairs(
                        StaffaSpatial.distanceJoin(from, "loc", to, "loc", 30_000),
                        LEFT,
                        RIGHT,
                        30_000,
                        Integer.MAX_VALUE);
                assertPairs(StaffaSpatial.nearestJoin(from, "loc", to, "loc", 2), LEFT, RIGHT, Double.MAX_VALUE, 2);
            }
        }
    }

    @Test
    void filtersNamesAndDeletionsAreHonoured() {
        Path path = Places.table(folder.resolve("deleted"), RIGHT, 6);
        TableEditor.at(path).delete(Filter.or(Filter.less("id", 300), Filter.equal("tag", "t0")));
        Dataset<Row> from = load(path).where("id > 1150").selectExpr("loc AS here", "id");
        Dataset<Row> to = load(path).where("loc IS NOT NULL AND id < 310").select("id", "tag", "loc");
        Dataset<Row> pairs = StaffaSpatial.nearestJoin(from, "here", to, "loc", 50);
        assertThat(pairs.columns()).containsExactly("here", "left_id", "right_id", "tag", "loc", "distance_metres");
        assertThat(pairs.schema().apply("here").metadata())
                .isEqualTo(right.schema().apply("loc").metadata());
        List<Spot> live = RIGHT.stream()
                .filter(spot -> spot.id() >= 300 && spot.id() % 3 != 0)
                .toList();
        assertPairs(
                pairs,
                live.stream().filter(spot -> spot.id() > 1150).toList(),
                live.stream().filter(spot -> spot.id() < 310).toList(),
                Double.MAX_VALUE,
                50);
    }

    @Test
    void oneFileIsCutAtItsBlocklets() {
        List<Spot> many = Places.random(4, 2100);
        Dataset<Row> pairs =
                StaffaSpatial.nearestJoin(load(Places.file(folder.resolve("one.staffa"), many)), "loc", left, "loc", 1);
        assertThat(pairs.queryExecution().toRdd().getNumPartitions()).isEqualTo(2);
        assertPairs(pairs, many, LEFT, Double.MAX_VALUE, 1);
    }

    @Test
    void farFilesAreNeitherPlannedNorOpened() throws IOException {
        List<Spot> paris = LEFT.subList(0, 30);
        Dataset<Row> from = load(Places.table(folder.resolve("paris"), paris, 2));
        assertThat(StaffaSpatial.distanceJoin(right, "loc", from, "loc", 1000)
                        .queryExecution()
                        .toRdd()
                        .getNumPartitions())
                .isLessThanOrEqualTo(2);
        Path path = Places.table(folder.resolve("holed"), RIGHT, 6);
        Places.removeFilesFrom(path, 200);
        for (Dataset<Row> near : List.of(from, from.coalesce(1))) {
            assertPairs(
                    StaffaSpatial.distanceJoin(near, "loc", load(path), "loc", 20_000),
                    paris,
                    RIGHT,
                    20_000,
                    Integer.MAX_VALUE);
            assertPairs(
                    StaffaSpatial.nearestJoin(near, "loc", load(path), "loc", 3), paris, RIGHT, Double.MAX_VALUE, 3);
        }
        assertThat(StaffaSpatial.nearestJoin(from, "loc", right.where("id < 0"), "loc", 1)
                        .count())
                .isZero();
        try (Stream<Path> spilled =
                Files.walk(Path.of(Utils.getLocalDir(SPARK.sparkContext().conf())), 1)) {
            assertThat(spilled).noneMatch(file -> file.toString().contains("staffa-join-"));
        }
    }

    @Test
    void polygonsJoinOnEitherSide() {
        Dataset<Row> areas = load(Places.file(
                folder.resolve("areas.staffa"),
                List.of(new Spot(0, Geometries.box(-80, 30, 2, 48)), new Spot(1, Geometries.point(-90, 0)))));
        long inside = RIGHT.stream()
                .filter(spot -> spot.isPoint() && spot.x() >= -80 && spot.x() <= 2 && spot.y() >= 30 && spot.y() <= 48)
                .count();
        assertThat(StaffaSpatial.distanceJoin(areas, "loc", right, "loc", 0).count())
                .isEqualTo(inside);
        assertThat(StaffaSpatial.distanceJoin(right, "loc", areas, "loc", 0).count())
                .isEqualTo(inside);
        assertThatThrownBy(() -> StaffaSpatial.distanceJoin(areas, "loc", areas, "loc", 1))
                .hasMessageContaining("only points");
    }

    @Test
    void nestedAndDeclaredColumnsComeThrough() {
        String path = folder.resolve("nested").toString();
        Dataset<Row> one = SPARK.sql("SELECT 1 AS id, named_struct('a', 'x', 'b', array(1, 2)) AS s")
                .withColumn("loc", StaffaSpatial.point(functions.lit(1), functions.lit(2)));
        one.write().format("staffa").save(path);
        Dataset<Row> declared = SPARK.read()
                .format("staffa")
                .schema("id BIGINT, absent STRING, s STRUCT<b: ARRAY<INT>>, loc BINARY")
                .load(path);
        assertThat(StaffaSpatial.nearestJoin(one, "loc", declared, "loc", 1)
                        .selectExpr("left_s.a", "right_id", "absent", "right_s.b[1]")
                        .collectAsList())
                .containsExactly(RowFactory.create("x", 1L, null, 2));
    }

    @Test
    void aComputedRightSideIsRefusedWithAdvice() {
        assertThatThrownBy(() -> StaffaSpatial.nearestJoin(left, "loc", right.limit(5), "loc", 1))
                .hasMessageContaining("Save it with write.format(\"staffa\")");
    }

    private static void assertPairs(Dataset<Row> found, List<Spot> from, List<Spot> to, double metres, int k) {
        Map<List<Integer>, Double> expected = new HashMap<>();
        from.stream()
                .filter(Spot::isPoint)
                .forEach(one -> Places.byDistance(to, one.x(), one.y()).stream()
                        .limit(k)
                        .filter(other -> other.metresTo(one.x(), one.y()) <= metres)
                        .forEach(other ->
                                expected.put(List.of(one.id(), other.id()), other.metresTo(one.x(), one.y()))));
        List<Row> pairs = found.select("left_id", "right_id", "distance_metres").collectAsList();
        assertThat(pairs.size()).isPositive().isEqualTo(expected.size());
        for (Row pair : pairs) {
            assertThat(expected.remove(List.of(pair.getInt(0), pair.getInt(1))))
                    .as("%s", pair)
                    .isCloseTo(pair.getDouble(2), within(0.01));
        }
    }
}
