package io.staffa.table;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.format.GeometryVector;
import io.staffa.format.Row;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.locationtech.jts.densify.Densifier;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

/** Spatial queries give brute force's answers, under every order, index kind, partitioner and plan. */
class SpatialPropertiesTest {
    private static final List<String> ORDERS = List.of("id", "kd(p)", "str(p)", "hilbert(p)", "zorder(p)");
    private static final List<String> INDEXES = List.of("inverted:open", "rtree:p", "quadtree:p");
    private static final List<String> PARTITIONERS = List.of("kd(p)", "str(p)", "quadtree(p)", "hash(id)");

    @TempDir
    Path folder;

    private Dice dice;
    private SpatialOracle oracle;
    private final Map<Object, Geometry> shapes = new LinkedHashMap<>();

    static IntStream seeds() {
        return IntStream.range(0, 30 * Integer.getInteger("staffa.soak", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void queriesMatchBruteForce(int seed) {
        dice = new Dice(seed);
        oracle = new SpatialOracle(dice);
        boolean pointsOnly = !dice.oneIn(3);
        Dataset rows =
                Dataset.generate("id INT, open BOOLEAN, p GEOMETRY", dice.between(1, pointsOnly ? 9000 : 2500), id -> {
                    Geometry shape = dice.oneIn(200)
                            ? (dice.oneIn(2) ? null : Geometries.parse("POINT EMPTY"))
                            : pointsOnly || dice.oneIn(2) ? oracle.point() : oracle.shape();
                    shapes.put(id, shape);
                    return row(id, id % 3 == 0, shape);
                });
        WriterOptions layout = WriterOptions.defaults()
                .sortBy(ORDERS.get(seed % 5))
                .index(INDEXES.get(seed % 3))
                .blockletRows(dice.oneOf(50, 2048, 5000));
        Path path = folder.resolve("places");
        if (seed % 2 == 0) {
            FolderPropertiesTest.write(path, rows, layout);
        } else {
            writeTable(
                    path,
                    rows,
                    TableOptions.defaults()
                            .layout(layout)
                            .partitionBy(PARTITIONERS.get(seed / 2 % 4))
                            .files(5));
        }
        try (Table table = Table.open(path)) {
            table.verify(checked -> {});
            for (int query = 0; query < 12; query++) {
                Scan scan = table.scan().plan(dice.oneOf(Plan.values()));
                checkPlanar(scan);
                if (pointsOnly) {
                    checkCircle(scan);
                    checkNearest(scan);
                }
            }
            checkNearestShapes(table.scan());
        }
    }

    private void writeTable(Path path, Dataset rows, TableOptions options) {
        TableEditor editor = TableEditor.at(path);
        int first = rows.rowCount() * 3 / 4;
        try (StaffaWriter writer = editor.create(rows.schema(), options)) {
            writer.write(rows.slice(0, first).toBatch());
            writer.commit();
        }
        try (StaffaWriter writer = editor.append(rows.schema())) {
            writer.write(rows.slice(first, rows.rowCount()).toBatch());
            writer.commit();
        }
        Filter.Spatial deleted = (Filter.Spatial) Filter.inBox("p", 9, -30, 100, 19);
        editor.delete(deleted);
        shapes.values().removeIf(shape -> shape != null && SpatialOracle.holds(deleted, shape));
        if (dice.oneIn(2)) {
            editor.compact();
        }
    }

    private void checkPlanar(Scan scan) {
        Filter.Spatial spatial = oracle.planarFilter();
        boolean wanted = !dice.oneIn(4);
        Scan found = scan.filter(wanted ? spatial : Filter.not(spatial));
        Set<Object> expected = ids(shape -> SpatialOracle.holds(spatial, shape) == wanted);
        assertThat(ids(found)).as("%s is %s", spatial, wanted).isEqualTo(expected);
        assertThat(found.aggregate(Aggregate.count()).rows().get(0).value(0))
                .as("count of %s", spatial)
                .isEqualTo((long) expected.size());
    }

    private void checkCircle(Scan scan) {
        Coordinate centre = oracle.point().getCoordinate();
        double metres = dice.oneOf(
                0.0,
                1.0 * dice.magnitude(25_000_000),
                SpatialOracle.metres(centre, oracle.point().getCoordinate()));
        Filter circle = Filter.withinMetres("p", centre.x, centre.y, metres);
        Set<Object> inside = ids(scan.filter(circle));
        Set<Object> outside = ids(scan.filter(Filter.not(circle)));
        shapes.forEach((id, shape) -> {
            boolean present = shape != null && !shape.isEmpty();
            double beyond = present ? SpatialOracle.metres(centre, shape.getCoordinate()) - metres : 0;
            boolean right = !present
                    ? !inside.contains(id) && !outside.contains(id)
                    : inside.contains(id) != outside.contains(id)
                            && (Math.abs(beyond) < SpatialOracle.TIE_METRES || inside.contains(id) == (beyond < 0));
            if (!right) {
                throw new AssertionError(shape + " is on the wrong side of " + circle);
            }
        });
    }

    private void checkNearest(Scan scan) {
        Coordinate from = oracle.point().getCoordinate();
        int k = dice.magnitude(300);
        double[] expected = shapes.entrySet().stream()
                .filter(entry -> (int) entry.getKey() % 3 == 0
                        && entry.getValue() != null
                        && !entry.getValue().isEmpty())
                .mapToDouble(
                        entry -> SpatialOracle.metres(from, entry.getValue().getCoordinate()))
                .sorted()
                .limit(k)
                .toArray();
        List<Row> found = scan.filter(Filter.equal("open", true))
                .nearest("p", from.x, from.y, k)
                .rows();
        assertThat(found).map(row -> row.value("id")).doesNotHaveDuplicates().allMatch(id -> (int) id % 3 == 0);
        assertThat(found.stream()
                        .mapToDouble(row -> SpatialOracle.metres(
                                from, shapes.get(row.value("id")).getCoordinate()))
                        .toArray())
                .as("the %d nearest to %s", k, from)
                .containsExactly(expected, within(SpatialOracle.TIE_METRES));
    }

    /** Every row is ranked, by a distance that points along its edges confirm. */
    private void checkNearestShapes(Scan scan) {
        Point from = oracle.point();
        GeometryVector ranked;
        try (Result result =
                scan.select("p").orderByDistance("p", from.getX(), from.getY()).execute()) {
            ranked = (GeometryVector) result.toBatch().column(0);
        }
        double[] metres = IntStream.range(0, ranked.size())
                .mapToDouble(row -> ranked.distanceSphere(row, from.getX(), from.getY()))
                .toArray();
        assertThat(metres).hasSize(shapes.size()).isSorted();
        for (int row = 0; row < ranked.size() && ranked.hasShape(row); row += 97) {
            Geometry shape = ranked.geometryAt(row);
            double sampled = shape.intersects(from)
                    ? 0
                    : Arrays.stream(Densifier.densify(shape.getDimension() == 2 ? shape.getBoundary() : shape, 0.01)
                                    .getCoordinates())
                            .mapToDouble(along -> SpatialOracle.metres(from.getCoordinate(), along))
                            .min()
                            .orElseThrow();
            assertThat(metres[row])
                    .as("%s to %s", from, shape)
                    .isBetween(sampled - 600, sampled + SpatialOracle.TIE_METRES);
        }
        assertThat(scan.select("p").nearest("p", from.getX(), from.getY(), 20).rows())
                .map(row -> row.value(0))
                .isEqualTo(IntStream.range(0, Math.min(20, ranked.size()))
                        .filter(ranked::hasShape)
                        .mapToObj(ranked::geometryAt)
                        .toList());
    }

    private Set<Object> ids(Predicate<Geometry> test) {
        return shapes.keySet().stream()
                .filter(id -> shapes.get(id) != null && test.test(shapes.get(id)))
                .collect(Collectors.toSet());
    }

    private static Set<Object> ids(Scan scan) {
        List<Object> ids =
                scan.select("id").rows().stream().map(row -> row.value(0)).toList();
        assertThat(Set.copyOf(ids)).hasSize(ids.size());
        return Set.copyOf(ids);
    }
}
