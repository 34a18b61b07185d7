package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.Geohash;
import io.staffa.format.Geometries;
import io.staffa.format.GeometryVector;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.reader.GeohashCounts;
import io.staffa.reader.Result;
import io.staffa.reader.SplitReader;
import io.staffa.writer.StaffaWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

/** Joins beside plain loops, on places that crowd the poles, the antimeridian and each other. */
class SpatialJoinTest {
    private static final Schema SCHEMA = Schema.parse("id INT NOT NULL, p GEOMETRY");
    private static final long[] BUDGETS = {1 << 26, 60_000};

    @TempDir
    Path folder;

    private record Pair(int left, int right, double metres) {}

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void distancesMatchBruteForce(int seed) {
        Random random = new Random(seed);
        List<Geometry> left = shapes(random, seed == 3 ? 200 : 50, seed % 4 == 1 ? 6 : 0, seed);
        List<Geometry> right = shapes(random, seed == 3 ? 40 : 260, seed % 4 == 2 ? 15 : 0, -1);
        List<List<Pair>> all = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            List<Pair> pairs = new ArrayList<>();
            for (int j = 0; j < right.size(); j++) {
                if (takesPart(left, i) && takesPart(right, j)) {
                    pairs.add(new Pair(i, j, metres(left.get(i), right.get(j))));
                }
            }
            all.add(pairs);
        }
        try (Table from = table("left", left);
                Table to = table("right", right)) {
            double exact = all.stream()
                    .flatMap(List::stream)
                    .skip(seed)
                    .findFirst()
                    .orElseThrow()
                    .metres();
            for (double metres : new double[] {0, 30_000, exact, 2.1e7}) {
                check(
                        from,
                        to,
                        (one, other) -> SpatialJoin.withinMetres(one, other, metres),
                        all.stream()
                                .flatMap(List::stream)
                                .filter(pair -> pair.metres() <= metres)
                                .toList());
            }
            for (int k : new int[] {1, 7, 300}) {
                check(
                        from,
                        to,
                        (one, other) -> SpatialJoin.nearest(one, other, k),
                        all.stream()
                                .flatMap(pairs -> pairs.stream()
                                        .sorted(Comparator.comparingDouble(Pair::metres))
                                        .limit(k))
                                .toList());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void intersectionsMatchBruteForce(int seed) {
        Random random = new Random(seed);
        List<Geometry> left = shapes(random, 900, 20, seed);
        List<Geometry> right = shapes(random, 200, 3, -1);
        List<Pair> expected = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            for (int j = 0; j < right.size(); j++) {
                if (takesPart(left, i) && takesPart(right, j) && left.get(i).intersects(right.get(j))) {
                    expected.add(new Pair(i, j, 0));
                }
            }
        }
        assertThat(expected).isNotEmpty();
        try (Table from = table("left", left);
                Table to = table("right", right)) {
            check(from, to, SpatialJoin::intersecting, expected);
        }
    }

    @Test
    void opensOnlyTheFilesInReach() {
        table(
                        "right",
                        IntStream.range(0, 160)
                                .<Geometry>mapToObj(x -> Geometries.point(x, 0))
                                .toList())
                .close();
        try (Table from = table("left", List.of(Geometries.point(10.1, 0)));
                Table to = Table.open(folder.resolve("right"))) {
            assertThat(pairs(SpatialJoin.withinMetres(ids(from), ids(to), 20_000)))
                    .extracting(Pair::right)
                    .containsExactly(10);
            assertThat(pairs(SpatialJoin.nearest(ids(from), ids(to).filter(Filter.notEqual("id", 10)), 2)))
                    .extracting(Pair::right)
                    .containsExactly(11, 9);
            assertThat(pairs(SpatialJoin.intersecting(ids(from), ids(to)))).isEmpty();
            assertThat(to.fileCount()).isEqualTo(4);
            assertThat(to.filesOpened()).isEqualTo(1);
        }
    }

    @Test
    void tellsNamesApartAndRefusesWhatItCannotJoin() {
        Path file = folder.resolve("many.staffa");
        Schema schema =
                Schema.parse("a GEOMETRY, b GEOMETRY(\"EPSG:3857\"), c GEOMETRY, left_a INT, distance_metres INT");
        try (StaffaWriter writer = StaffaWriter.create(file, schema)) {
            writer.writeRow(Geometries.point(1, 2), Geometries.point(1, 2), Geometries.box(0, 0, 1, 1), 3, 4);
            writer.commit();
        }
        try (Table table = Table.open(file)) {
            JoinSide side = JoinSide.of(table);
            try (Result result = SpatialJoin.nearest(
                            side.on("a").select("a", "left_a"), side.on("C").select("A", "distance_metres"), 1)
                    .execute()) {
                assertThat(result.schema().names())
                        .containsExactly(
                                "left_left_a", "left_a", "right_a", "right_distance_metres", "distance_metres");
                assertThat(result.toBatch().row(0).values())
                        .startsWith(Geometries.point(1, 2), 3, Geometries.point(1, 2), 4);
            }
            assertThatThrownBy(() -> SpatialJoin.intersecting(side, side)).hasMessageContaining("a, b, c");
            assertThatThrownBy(() -> pairs(SpatialJoin.intersecting(side.on("a"), side.on("b"))))
                    .hasMessageContaining("one coordinate system");
            assertThatThrownBy(() -> pairs(SpatialJoin.nearest(side.on("b"), side.on("b"), 1)))
                    .hasMessageContaining("longitude and latitude");
            assertThatThrownBy(() -> pairs(SpatialJoin.withinMetres(side.on("c"), side.on("c"), 1)))
                    .hasMessageContaining("only points");
        }
    }

    @Test
    void geohashFiltersAndCountsAgreeWithEachPointsHash() {
        List<Geometry> shapes = shapes(new Random(1), 500, 10, -1);
        try (Table table = table("places", shapes)) {
            for (int length : new int[] {1, 3}) {
                Map<String, Long> expected = IntStream.range(0, shapes.size())
                        .filter(row -> takesPart(shapes, row) && shapes.get(row) instanceof Point)
                        .mapToObj(row -> shapes.get(row).getCoordinate())
                        .filter(place -> Math.abs(place.x) <= 180)
                        .collect(Collectors.groupingBy(
                                place -> Geohash.encode(place.x, place.y, length), Collectors.counting()));
                assertThat(GeohashCounts.of(table.scan(), "p", length)).isEqualTo(expected);
                expected.forEach((hash, count) -> assertThat(
                                table.scan().filter(Geohash.filter("p", hash)).rows())
                        .hasSize(count.intValue()));
            }
        }
    }

    private static void check(
            Table left, Table right, BiFunction<JoinSide, JoinSide, SpatialJoin> kind, List<Pair> expected) {
        SpatialJoin join = kind.apply(ids(left), ids(right));
        try (SplitReader task = SplitReader.open(Storage.local(), SCHEMA)) {
            assertThat(join.parts(3).stream()
                            .flatMap(part -> pairs(kind.apply(
                                            JoinSide.of(task, List.of(part.left()))
                                                    .select("id"),
                                            JoinSide.of(task, part.right()).select("id")))
                                    .stream())
                            .toList())
                    .isEqualTo(expected);
        }
        assertThat(pairs(join.memoryBudget(BUDGETS[0]))).isEqualTo(expected);
        Comparator<Pair> order = Comparator.comparingInt(Pair::left).thenComparingInt(Pair::right);
        assertThat(pairs(join.memoryBudget(BUDGETS[1])).stream().sorted(order).toList())
                .isEqualTo(expected.stream().sorted(order).toList());
    }

    private static List<Pair> pairs(SpatialJoin join) {
        List<Pair> pairs = new ArrayList<>();
        try (Result result = join.execute()) {
            for (Row row : result) {
                pairs.add(new Pair(
                        (int) row.longAt(0), (int) row.longAt(1), row.schema().size() > 2 ? row.doubleAt(2) : 0));
            }
        }
        return pairs;
    }

    private static JoinSide ids(Table table) {
        return JoinSide.of(table).select("id");
    }

    private static boolean isDeleted(int row) {
        return row % 13 == 5;
    }

    private static boolean takesPart(List<Geometry> shapes, int row) {
        return !isDeleted(row) && shapes.get(row) != null && !shapes.get(row).isEmpty();
    }

    private static double metres(Geometry one, Geometry other) {
        if (!(one instanceof Point point)) {
            return metres(other, one);
        }
        GeometryVector vector = new GeometryVector(DataType.GEOMETRY);
        vector.append(other);
        return vector.distanceSphere(0, point.getX(), point.getY());
    }

    /** Writes the shapes in order as four files, and deletes some. */
    private Table table(String name, List<Geometry> shapes) {
        TableEditor editor = TableEditor.at(folder.resolve(name));
        int each = (shapes.size() + 3) / 4;
        for (int from = 0; from < shapes.size(); from += each) {
            try (StaffaWriter writer = from == 0 ? editor.create(SCHEMA, IdTable.SORTED) : editor.append(SCHEMA)) {
                for (int row = from; row < Math.min(shapes.size(), from + each); row++) {
                    writer.writeRow(row, shapes.get(row));
                }
                writer.commit();
            }
        }
        editor.delete(Filter.in(
                "id",
                IntStream.range(0, 1000)
                        .filter(SpatialJoinTest::isDeleted)
                        .boxed()
                        .toList()));
        return Table.open(folder.resolve(name));
    }

    /** Makes shapes in one neighbourhood, or in all if it is negative. One in {@code shapeEvery} is not a point. */
    private static List<Geometry> shapes(Random random, int count, int shapeEvery, int neighbourhood) {
        List<Geometry> shapes = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            Coordinate at = place(random, neighbourhood < 0 ? random.nextInt(6) : neighbourhood % 6);
            if (row % 17 == 3) {
                shapes.add(random.nextBoolean() ? null : Geometries.parse("POLYGON EMPTY"));
            } else if (shapeEvery > 0 && random.nextInt(shapeEvery) == 0) {
                shapes.add(shape(random, at));
            } else {
                shapes.add(Geometries.point(at.x, at.y));
            }
        }
        return shapes;
    }

    private static Coordinate place(Random random, int neighbourhood) {
        double near = random.nextBoolean() ? random.nextInt(3) / 4.0 : random.nextDouble();
        double sign = random.nextBoolean() ? 1 : -1;
        return switch (neighbourhood) {
            case 0 -> new Coordinate(random.nextInt(17) * 22.5 - 180, sign * (90 - near));
            case 1 -> new Coordinate(180 - near, 60 + random.nextInt(3) / 4.0);
            case 2 -> new Coordinate(near - 180, 60 + random.nextInt(3) / 4.0);
            case 3 -> new Coordinate(random.nextInt(2), random.nextInt(2));
            case 4 -> new Coordinate(sign * near, random.nextGaussian());
            default ->
                new Coordinate(
                        random.nextBoolean() ? 360 + near : random.nextDouble(-180, 180), random.nextDouble(-90, 90));
        };
    }

    private static Geometry shape(Random random, Coordinate at) {
        Point centre = Geometries.point(at.x, Math.max(-88, Math.min(88, at.y)));
        double x = centre.getX();
        double y = centre.getY();
        return switch (random.nextInt(4)) {
            case 0 -> Geometries.box(x - 0.5, y - 2, x + 0.5, y + 2);
            case 1 -> centre.buffer(1.5, 3).difference(centre.buffer(0.4, 2));
            case 2 -> Geometries.box(x, y, x + 1, y + 1).union(Geometries.box(x - 1, y - 1, x - 0.25, y));
            default ->
                centre.getFactory()
                        .createLineString(new Coordinate[] {new Coordinate(x, y), new Coordinate(x + 2, y - 2)});
        };
    }
}
