package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.format.StaffaException;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/** The R-tree and the quadtree, against plain loops under every plan. */
class BoxIndexesTest {
    /** Enough for nodes of two heights. */
    private static final int ROWS = 12_000;

    private static final GeometryFactory FACTORY = new GeometryFactory();

    private final SplittableRandom random = new SplittableRandom(7);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"rtree:p", "quadtree:p"})
    void findsShapesAmongPilesNullsAndEmptyOnes(String index) {
        Geometry[] shapes = new Geometry[ROWS];
        for (int i = 0; i < ROWS; i++) {
            int x = random.nextInt(-40, 40);
            int y = random.nextInt(-40, 40);
            shapes[i] = switch (random.nextInt(12)) {
                case 0 -> null;
                case 1 -> FACTORY.createPolygon();
                case 2, 3 -> Geometries.point(3, -0.0);
                case 4 -> Geometries.parse("LINESTRING (" + x + " " + y + ", " + (x + 5) + " " + (y - 3) + ")");
                default -> Geometries.point(x, y);
            };
        }
        try (StaffaReader reader = open(Dataset.generate("id INT, p GEOMETRY", ROWS, i -> row(i, shapes[i])), index)) {
            for (int trial = 0; trial < 6; trial++) {
                int x = trial == 0 ? 3 : random.nextInt(-45, 30);
                int y = trial == 0 ? 0 : random.nextInt(-45, 30);
                int side = 1 + trial * trial;
                Geometry box = FACTORY.toGeometry(new Envelope(x, x + side, y, y + side));
                Filter inBox = Filter.inBox("p", x, y, x + side, y + side);
                Predicate<Integer> touches = i -> shapes[i] != null && box.intersects(shapes[i]);
                check(reader, inBox, touches);
                check(reader, Filter.not(inBox), i -> shapes[i] != null && !touches.test(i));
                check(reader, Filter.and(inBox, Filter.less("id", 7000)), touches.and(i -> i < 7000));
                check(reader, Filter.within("p", box), i -> shapes[i] != null && shapes[i].within(box));
                Geometry centre = Geometries.point(x, y);
                Predicate<Integer> near =
                        i -> shapes[i] != null && !shapes[i].isEmpty() && shapes[i].distance(centre) <= 2.6;
                check(reader, Filter.or(inBox, Filter.withinDistance("p", centre, 2.6)), touches.or(near));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rtree:a,b", "rtree:c,b,a", "quadtree:a,b", "quadtree:b,c"})
    void findsRangesOfNumbersThatDoublesCannotTellApart(String index) {
        long base = Long.MAX_VALUE - 1000;
        Double[] special = {null, Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY};
        Long[] a = new Long[ROWS];
        Double[] b = new Double[ROWS];
        int[] c = random.ints(ROWS, -50, 50).toArray();
        for (int i = 0; i < ROWS; i++) {
            a[i] = i % 19 == 0 ? null : Long.valueOf(base + random.nextInt(1001));
            b[i] = i % 4 == 0 ? special[random.nextInt(5)] : Double.valueOf(random.nextInt(-100, 100) / 4.0);
        }
        Dataset rows = Dataset.generate("id INT, a BIGINT, b DOUBLE, c INT", ROWS, i -> row(i, a[i], b[i], c[i]));
        try (StaffaReader reader = open(rows, index)) {
            for (int trial = 0; trial < 6; trial++) {
                long low = base + random.nextInt(700);
                long high = low + 50L * trial;
                double least = 4.0 * trial;
                Filter ofA = Filter.between("a", low, high);
                Filter ofB = Filter.greaterOrEqual("b", least);
                Predicate<Integer> inA = i -> a[i] != null && a[i] >= low && a[i] <= high;
                Predicate<Integer> inB = i -> b[i] != null && (b[i].isNaN() || b[i] >= least);
                check(reader, ofA, inA);
                check(reader, Filter.and(ofA, ofB), inA.and(inB));
                check(
                        reader,
                        Filter.and(ofA, ofB, Filter.less("c", 0)),
                        inA.and(inB).and(i -> c[i] < 0));
                check(reader, Filter.or(ofA, Filter.isNull("b")), inA.or(i -> b[i] == null));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rtree", "quadtree"})
    void aSmallBoxIsFoundAndCountedUnasked(String kind) {
        Dataset rows = Dataset.generate(
                "id INT, p GEOMETRY",
                40_000,
                i -> row(i, Geometries.point(i * 7919 % 200 / 4.0, i / 200 * 37 % 200 / 4.0)));
        try (StaffaReader reader = open(rows, kind + ":p")) {
            Scan scan = reader.scan().filter(Filter.inBox("p", 10, 10, 11, 11));
            ScanStats counted;
            try (Result result = scan.aggregate(Aggregate.count()).execute()) {
                assertThat(Dataset.of(result.schema(), result).rows()).containsExactly(row(25L));
                counted = result.stats();
            }
            assertThat(counted.zonesRead()).isZero();
            assertThat(counted.toString()).contains("Used the " + kind + " index on p to count");
            assertThat(reader.scan()
                            .filter(Filter.inBox("p", 10, 10, 11, 11))
                            .forEachBatch(batch -> {})
                            .toString())
                    .contains("Used the " + kind + " index on p");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rtree:p", "quadtree:p"})
    void coversNoRows(String index) {
        try (StaffaReader reader = open(Dataset.generate("id INT, p GEOMETRY", 0, i -> row(i, null)), index)) {
            assertThat(reader.scan()
                            .filter(Filter.inBox("p", 0, 0, 1, 1))
                            .plan(Plan.INDEX)
                            .rows())
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rtree:a", "rtree:a,a", "rtree:a,s", "rtree:p,a", "quadtree:a,b,c"})
    void refusesOtherColumns(String index) {
        Dataset rows = Dataset.generate("a INT, b INT, c INT, s STRING, p GEOMETRY", 1, i -> row(1, 2, 3, "", null));
        assertThatThrownBy(() -> open(rows, index).close())
                .isInstanceOf(StaffaException.class)
                .hasMessageContaining("needs one GEOMETRY column, or two");
    }

    /** Writes with so little memory that the entries spill, and verifies. */
    private StaffaReader open(Dataset rows, String index) {
        StaffaReader reader = TestFiles.open(
                folder,
                rows,
                WriterOptions.defaults().index(index).blockletRows(5000).memoryBudget(1 << 20));
        reader.verify();
        return reader;
    }

    private static void check(StaffaReader reader, Filter filter, Predicate<Integer> matches) {
        List<Integer> expected =
                IntStream.range(0, ROWS).boxed().filter(matches).toList();
        for (Plan plan : Plan.values()) {
            List<Object> found = new ArrayList<>();
            reader.scan().filter(filter).plan(plan).select("id").rows().forEach(row -> found.add(row.value("id")));
            assertThat(found).as("%s under %s", filter, plan).isEqualTo(expected);
            assertThat(TestFiles.read(reader.scan().filter(filter).plan(plan).aggregate(Aggregate.count()))
                            .rows())
                    .as("the count of %s under %s", filter, plan)
                    .containsExactly(row((long) expected.size()));
        }
    }
}
