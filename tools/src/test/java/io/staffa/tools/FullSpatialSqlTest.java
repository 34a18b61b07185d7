package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static io.staffa.tools.SampleFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Geometries;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Geometry;

/** The spatial functions inside DuckDB, against Staffa's own path. */
class FullSpatialSqlTest {
    private static final String RING = IntStream.rangeClosed(0, 60)
            .mapToObj(i -> (2 + Math.cos(i % 60 * Math.PI / 30)) + " " + (48 + Math.sin(i % 60 * Math.PI / 30)))
            .collect(Collectors.joining(",", "ST_GeomFromText('POLYGON((", "))')"));

    @TempDir
    static Path folder;

    private static Path places;

    @BeforeAll
    static void writePlaces() {
        SplittableRandom random = new SplittableRandom(20);
        List<Object[]> rows = new ArrayList<>();
        for (int id = 0; id < 6000; id++) {
            double x = random.nextDouble(-5, 10);
            double y = random.nextDouble(42, 54);
            Geometry shape = id % 50 == 0 ? Geometries.box(x, y, x + 3, y + 3) : Geometries.point(x, y);
            rows.add(row(id, id % 7, id % 97 == 0 ? null : id % 89 == 0 ? Geometries.parse("POINT EMPTY") : shape));
        }
        places = SampleFiles.write(
                folder.resolve("places.staffa"),
                "id INT, kind INT, p GEOMETRY",
                WriterOptions.defaults().sortBy("kd(p)"),
                rows);
    }

    private static Run query(String sql) {
        return staffa(
                "query", sql.replace("$T", "'" + places + "'").replace("$RING", RING), "--format=csv", "--explain");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ST_Intersects(p, ST_MakeEnvelope(2, 48, 3, 49, 4326))",
                "ST_Within(p, $RING)",
                "ST_Contains($RING, p) AND kind IN (1, 4)",
                "ST_Contains(p, ST_MakePoint(5, 50))",
                "NOT ST_Intersects(p, $RING)",
                "ST_DWithin(ST_Point(2, 48), p, 0.5)",
                "ST_DistanceSphere(p, ST_Point(2, 48)) < 50000",
                "NOT 500000 >= ST_DistanceSphere(ST_Point(2, 48), p)"
            })
    void aConditionIsPushedDownAndMeansTheSameIfItIsNot(String condition) {
        String expected = query("SELECT id FROM $T WHERE " + condition).output();
        long rows = expected.lines().count() - 1;
        Run pushed = query("WITH c AS (SELECT p, id, kind FROM $T) SELECT id FROM c WHERE " + condition);
        assertThat(rows).isPositive();
        assertThat(pushed.output()).isEqualTo(expected);
        if (!condition.startsWith("NOT 5")) {
            assertThat(pushed.err()).contains("passed on " + rows + " row");
        }
        Run unpushed = query("SELECT id FROM (FROM $T LIMIT 9999) WHERE " + condition);
        assertThat(unpushed.output()).isEqualTo(expected);
        assertThat(unpushed.err()).contains("with no filter");
    }

    @Test
    void valuesAreTheSame() {
        String values =
                "SELECT ST_DistanceSphere(p, ST_Point(2, 48)) a, ST_Distance(p, $RING) b, ST_AsText(p) c, ST_GeoHash(p, 7) d FROM $T LIMIT 900";
        assertThat(query(values + " OFFSET 0").output()).isEqualTo(query(values).output());
        String ordinates = "SELECT ST_X(p) x, ST_Y(p) y FROM $T WHERE id IN (1, 89, 97)";
        assertThat(query(ordinates + " OFFSET 0").output())
                .isEqualTo(query(ordinates).output());
    }

    @Test
    void aBoxsCornerIsNotTakenForNull() {
        assertThat(query("SELECT count(*) + 0 FROM $T WHERE p.x > 1").failure()).contains("not points");
        assertThat(query("SELECT p.y + 0 FROM $T").failure()).contains("not points");
    }

    @Test
    void theNearestFeedALargerQuery() {
        String nearest =
                "SELECT id, ST_DistanceSphere(p, ST_Point(2, 48)) AS metres FROM $T WHERE %s ORDER BY metres LIMIT 8";
        String expected = query(nearest.formatted("kind IN (1, 4)")).output();
        Run fed = query("WITH near AS (" + nearest.formatted("kind IN (1, 4)")
                + ") SELECT id, metres FROM near JOIN range(9999) ON range = id ORDER BY 2");
        assertThat(fed.output()).isEqualTo(expected);
        assertThat(fed.err()).contains("for the 8 nearest. It passed on 8 rows");

        // A condition that Staffa cannot test may drop any of the nearest.
        Run untested = query(nearest.formatted("kind % 3 = 1"));
        assertThat(untested.output()).isEqualTo(expected);
        assertThat(untested.err()).doesNotContain("nearest");
    }
}
