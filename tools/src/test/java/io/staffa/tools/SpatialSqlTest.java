package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Geohash;
import io.staffa.format.Geometries;
import io.staffa.format.Schema;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

/** The {@code ST_} functions, against plain loops. */
class SpatialSqlTest {
    private static final List<Point> POINTS = new ArrayList<>();
    private static final String TRIANGLE = "POLYGON ((-8 -8, 8 -8, 0 8, -8 -8))";

    @TempDir
    static Path folder;

    /** The points lie on a grid, so that many are on edges and equally far. An empty one and a NULL follow them. */
    @BeforeAll
    static void write() {
        Random random = new Random(7);
        try (StaffaWriter writer = create("points", "id INT, p GEOMETRY")) {
            for (int id = 0; id < 200; id++) {
                POINTS.add(Geometries.point(random.nextInt(21) - 10, random.nextInt(21) - 10));
                writer.writeRow(id, POINTS.get(id));
            }
            writer.writeRow(200, Geometries.parse("POINT EMPTY"));
            writer.writeRow(201, null);
            writer.commit();
        }
        try (StaffaWriter writer =
                create("shapes", "id INT, \"a shape\" GEOMETRY, stops ARRAY<GEOMETRY>, m GEOMETRY(\"EPSG:3857\")")) {
            writer.writeRow(0, Geometries.parse(TRIANGLE), List.of(Geometries.point(1, 2)), Geometries.point(0, 500));
            writer.writeRow(1, Geometries.point(116.490273, 39.983429), null, null);
            writer.writeRow(2, Geometries.point(-179.5, 0), null, null);
            writer.writeRow(3, Geometries.point(200, 0), null, null);
            writer.commit();
        }
    }

    @Test
    void relationsTakeTheColumnOnEitherSide() {
        Geometry triangle = Geometries.parse(TRIANGLE);
        String shape = "ST_GeomFromText('" + TRIANGLE + "')";
        assertKeeps("ST_Intersects(p, " + shape + ")", triangle::intersects);
        assertKeeps("ST_Within(p, " + shape + ")", triangle::contains);
        assertKeeps("st_contains(" + shape + ", p)", triangle::contains);
        assertKeeps("ST_Contains(p, " + shape + ")", point -> false);
        assertKeeps("ST_DWithin(" + shape + ", p, 1.5)", point -> triangle.distance(point) <= 1.5);
        assertKeeps(
                "ST_Intersects(ST_MakeEnvelope(-3, -2, 4, 5, 4326), p) AND NOT ST_Within(p, " + shape + ")"
                        + " OR ST_DWithin(p, ST_MakePoint(9, 9), 2)",
                p -> (p.getX() >= -3 && p.getX() <= 4 && p.getY() >= -2 && p.getY() <= 5 && !triangle.contains(p))
                        || Math.hypot(p.getX() - 9, p.getY() - 9) <= 2);
        assertThat(query("id", "shapes", "WHERE ST_Within(ST_Point(0, 0), \"a shape\")"))
                .containsExactly("0");
        assertThat(query("id", "shapes", "WHERE ST_Intersects(\"a shape\", ST_MakeEnvelope(179, -1, -179, 1))"))
                .containsExactly("2");
    }

    @Test
    void distancesCompareExactlyAndAreUnknownWithoutAShape() {
        assertCompares("ST_DistanceSphere(p, ST_Point(1, -2))", SpatialSqlTest::metres);
        assertCompares("ST_Distance(ST_Point(1, -2), p)", point -> point.distance(Geometries.point(1, -2)));
        assertKeeps("NOT ST_Distance(p, ST_GeomFromText('POINT EMPTY')) < 1", point -> false);
    }

    @Test
    void nearestComeFirst() {
        List<String> expected = IntStream.range(0, POINTS.size())
                .boxed()
                .sorted(Comparator.comparingDouble(id -> metres(POINTS.get(id))))
                .map(id -> id + "," + metres(POINTS.get(id)))
                .toList();
        String select = "id, ST_DistanceSphere(p, ST_Point(1, -2)) AS m";
        assertThat(query(select, "points", "ORDER BY m LIMIT 9")).isEqualTo(expected.subList(0, 9));
        assertThat(query(select, "points", "ORDER BY 2"))
                .startsWith(expected.toArray(String[]::new))
                .endsWith("200,", "201,");
        assertThat(query("id", "shapes", "WHERE id < 3 ORDER BY ST_DistanceSphere(ST_Point(179, 0), \"a shape\")"))
                .containsExactly("2", "1", "0");
    }

    @Test
    void valuesAndShapesArePrinted() {
        assertThat(query(
                        "ST_X(p), ST_Y(p), ST_AsText(p), ST_Distance(p, ST_Point(0, 0)), ST_GeoHash(p, 3)",
                        "points",
                        "WHERE id >= 200"))
                .containsExactly(",,POINT EMPTY,,", ",,,,");
        assertThat(query(
                        "ST_X(\"a shape\"), ST_Y(\"a shape\"), ST_GeoHash(\"a shape\", 6)",
                        "shapes",
                        "WHERE id IN (1, 3)"))
                .containsExactly("116.490273,39.983429,wx4g6y", "200.0,0.0,");
        String sql = "SELECT stops, m, ST_Distance(m, ST_Point(0, 100, 3857)) FROM '" + path("shapes") + "' LIMIT 1";
        assertThat(staffa("query", sql, "--format", "jsonl").output())
                .isEqualTo("{\"stops\":[\"POINT (1 2)\"],\"m\":\"POINT (0 500)\","
                        + "\"ST_Distance(m, ST_Point(0, 100, 3857))\":400.0}\n");
    }

    @Test
    void geohashesCompareAsText() {
        assertKeeps("ST_GeoHash(p, 2) = 's0'", point -> hash(point).equals("s0"));
        assertKeeps("ST_GeoHash(p, 2) <> 's0'", point -> !hash(point).equals("s0"));
        assertKeeps(
                "ST_GeoHash(p, 2) IN ('s1', 'k', 'S0', 'eb', NULL)",
                point -> hash(point).matches("s1|eb"));
        assertKeeps("ST_GeoHash(p, 2) NOT LIKE '7%'", point -> !hash(point).startsWith("7"));
        assertKeeps("ST_GeoHash(p, 2) NOT LIKE 's00%'", point -> true);
        assertThat(query("id", "shapes", "WHERE ST_GeoHash(\"a shape\", 4) NOT LIKE 'wx4%'"))
                .containsExactly("2");
        String sql = "SELECT id FROM '" + path("points") + "' WHERE ST_GeoHash(p, 4) = 'wx4g'";
        assertThat(staffa("query", sql, "--stats").err()).contains("\"zones_read\":0,");
    }

    @Test
    void rowsAreCountedByCell() {
        Map<String, Integer> counts = new TreeMap<>();
        POINTS.stream().skip(10).forEach(point -> counts.merge(hash(point), 1, Integer::sum));
        List<String> expected = new ArrayList<>();
        counts.forEach((hash, count) -> expected.add(hash + "," + count));
        expected.add(",2");
        assertThat(query("ST_GeoHash(p, 2), count(*)", "points", "WHERE id >= 10 GROUP BY st_geohash(P, 2)"))
                .isEqualTo(expected);
        assertThat(query(
                        "count(*) AS n, ST_GeoHash(p, 2) AS h",
                        "points",
                        "WHERE id >= 10 GROUP BY h ORDER BY n DESC, h DESC LIMIT 3"))
                .isEqualTo(counts.entrySet().stream()
                        .sorted(Map.Entry.<String, Integer>comparingByValue()
                                .thenComparing(Map.Entry.comparingByKey())
                                .reversed())
                        .limit(3)
                        .map(cell -> cell.getValue() + "," + cell.getKey())
                        .toList());
    }

    @Test
    void exportTakesTheSameConditions() throws IOException {
        Path csv = folder.resolve("out.csv");
        String where = "ST_Contains(\"a shape\", ST_Point(0, 0))";
        staffa("export", path("shapes"), "-o", csv, "--where", where).output();
        assertThat(Files.readAllLines(csv)).hasSize(2).last().asString().startsWith("0,\"" + TRIANGLE);
    }

    @Test
    void deleteKeepsRowsWhoseConditionIsUnknown() throws IOException {
        Path csv = Files.writeString(folder.resolve("in.csv"), "id,x,y\n1,0,0\n2,3,4\n3,,\n4,30,40\n5,-1,-1\n");
        Path table = folder.resolve("table");
        staffa("import", csv, "-o", table, "--point", "p=x,y").output();
        staffa("delete", table, "--where", "ST_Distance(p, ST_Point(0, 0)) > 5 OR ST_GeoHash(p, 1) = '7'")
                .output();
        assertThat(staffa("query", "SELECT id FROM '" + table + "' ORDER BY id", "--format", "csv")
                        .output())
                .isEqualTo("id\n1\n2\n3\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ST_Area(m)              |                                                       | st_area
            ST_X(id)                |                                                       | not GEOMETRY
            ST_X(DISTINCT m)        |                                                       | DISTINCT
            ST_X()                  |                                                       | st_x()
            ST_X("a shape")         |                                                       | holds a Polygon
            ST_X("a shape") + 1     |                                                       | holds a Polygon
            ST_X(m), count(*)       |                                                       | "m"
            ST_GeoHash(m, 3)        |                                                       | longitude and latitude
            upper(ST_GeoHash(m, 3)) |                                                       | longitude and latitude
            ST_GeoHash("a shape", 13) |                                                     | from 1 to 12
            ST_DistanceSphere("a shape", ST_Point(40, 116)) |                               | latitude 116
            -ST_DistanceSphere("a shape", ST_Point(40, 116)) |                              | latitude 116
            -ST_DistanceSphere(m, ST_Point(4, 1)) |                                         | longitude and latitude
            id                      | WHERE ST_Intersects(m, ST_Point(1, 2, 4326))          | SRID
            id + 1                  | WHERE ST_Intersects(m, ST_Point(1, 2, 4326))          | different coordinate systems
            id                      | WHERE ST_Intersects(m, "a shape")                     | different coordinate systems
            id + 1                  | WHERE ST_Intersects(m, ST_Point(1, 2, id))            | plain number
            id                      | WHERE ST_DWithin(m, ST_Point(1, 2))                   | 3 arguments
            """)
    void theRestIsRefused(String select, String clauses, String message) {
        String sql = "SELECT " + select + " FROM '" + path("shapes") + "' " + (clauses == null ? "" : clauses);
        assertThat(staffa("query", sql).failure()).contains(message);
    }

    private static void assertCompares(String call, ToDoubleFunction<Point> distance) {
        double edge = distance.applyAsDouble(POINTS.get(5));
        assertKeeps(call + " < " + edge, point -> distance.applyAsDouble(point) < edge);
        assertKeeps(call + " <= " + edge, point -> distance.applyAsDouble(point) <= edge);
        assertKeeps(call + " > " + edge, point -> distance.applyAsDouble(point) > edge);
        assertKeeps(edge + " <= " + call, point -> distance.applyAsDouble(point) >= edge);
        assertKeeps(call + " BETWEEN " + edge + " AND " + edge, point -> distance.applyAsDouble(point) == edge);
        assertKeeps(call + " <> " + edge, point -> distance.applyAsDouble(point) != edge);
        assertKeeps("NOT " + call + " < 0", point -> true);
        assertKeeps("NOT " + call + " < NULL", point -> false);
    }

    private static void assertKeeps(String condition, Predicate<Point> kept) {
        assertThat(query("id", "points", "WHERE " + condition))
                .as(condition)
                .isEqualTo(IntStream.range(0, POINTS.size())
                        .filter(id -> kept.test(POINTS.get(id)))
                        .mapToObj(Integer::toString)
                        .toList());
    }

    private static List<String> query(String select, String file, String clauses) {
        return staffa("query", "SELECT " + select + " FROM '" + path(file) + "' " + clauses, "--format", "csv")
                .output()
                .lines()
                .skip(1)
                .toList();
    }

    private static double metres(Point point) {
        return Geometries.distanceSphere(1, -2, point.getX(), point.getY());
    }

    private static String hash(Point point) {
        return Geohash.encode(point.getX(), point.getY(), 2);
    }

    private static StaffaWriter create(String name, String schema) {
        return StaffaWriter.create(
                path(name), Schema.parse(schema), WriterOptions.defaults().blockletRows(16));
    }

    private static Path path(String name) {
        return folder.resolve(name + ".staffa");
    }
}
