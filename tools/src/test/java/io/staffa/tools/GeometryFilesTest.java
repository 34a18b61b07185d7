package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Geometry on its way in and out. */
class GeometryFilesTest {
    private static final String SHAPES = """
        {"type":"Point","coordinates":[0.30000000000000004,-1.0E-20]}
        {"coordinates":[1.0,2.0,3.5],"type":"Point"}
        {"type":"Point","coordinates":[]}
        {"type":"LineString","coordinates":[[1.0,2.0,3.0,4.0],[5.0,6.0,7.0,8.0]]}
        {"type":"Polygon","coordinates":[[[0.0,0.0],[9.0,0.0],[0.0,9.0],[0.0,0.0]],[[1.0,1.0],[1.0,2.0],[2.0,1.0],[1.0,1.0]]]}
        {"type":"MultiPoint","coordinates":[[1.0,2.0],[3.0,4.0]]}
        {"type":"MultiLineString","coordinates":[[[1.0,2.0],[3.0,4.0]]]}
        {"type":"MultiPolygon","coordinates":[[[[0.0,0.0,1.0],[9.0,0.0,2.0],[0.0,9.0,3.0],[0.0,0.0,1.0]]]]}
        {"type":"GeometryCollection","geometries":[{"type":"Polygon","coordinates":[]},{"type":"Point","coordinates":[1.0,2.0]}]}
        null
        """;

    @TempDir
    Path folder;

    private int files;

    @Test
    void pointsAreMadeOfTwoColumns() throws IOException {
        Path table = folder.resolve("t");
        staffa("import", file("a.csv", "lon,lat\n1.5,2\n"), "-o", table, "--point", "p=lon,lat")
                .output();
        staffa("import", file("b.jsonl", "{\"lon\":3,\"lat\":-90}\n{}"), "-o", table, "--append", "--point=p=LON,lat")
                .output();
        assertThat(lines(table))
                .containsExactlyInAnyOrder("lon,lat,p", "1.5,2,POINT (1.5 2)", "3.0,-90,POINT (3 -90)", ",,");
    }

    @Test
    void anAppendWithoutThePointsIsRefused() throws IOException {
        Path table = folder.resolve("t");
        Path in = file("a.csv", "lon,lat\n1,2\n");
        staffa("import", in, "-o", table, "--point", "p=lon,lat").output();
        assertThat(staffa("import", in, "-o", table, "--append").failure()).contains("--point p=LON,LAT");
        assertThat(staffa("import", in, "-o", table, "--upsert=lon").failure()).contains("--point p=LON,LAT");
        staffa("import", file("b.csv", "lon,lat,p\n3,4,\n"), "-o", table, "--append")
                .output();
        assertThat(lines(table)).containsExactlyInAnyOrder("lon,lat,p", "1,2,POINT (1 2)", "3,4,");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        in.csv => lon,lat|1,2||39.98,116.49 => in.csv, line 4, column "p": The latitude 116.49
        in.csv => lon,lat|1,2|NaN,3 => in.csv, line 3, column "p": The position (NaN, 3.0)
        in.csv => lon,lat|1,2|3, => in.csv, line 3, column "p": "lat" is empty
        in.csv => lon,lat|1,2|3,north => in.csv, line 3, column "p": 'north'
        in.csv => lon,y|1,2 => --point:
        in.csv => lon,lat,P|1,2,3 => already
        in.json => [{"lon":1,|"lat":2},|{"lon":1,"lat":91}] => in.json, line 3, column "p": The latitude 91
        """)
    void aBadPointIsNamed(String name, String text, String message) throws IOException {
        Path out = folder.resolve("t.staffa");
        assertThat(staffa("import", file(name, text.replace('|', '\n')), "-o", out, "--point", "p=lon,lat")
                        .err())
                .contains(message);
        assertThat(out).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        --sort-by=Hilbert(P) => --sort-by=str(p) => it has hilbert(p)
        --sort-by=zorder(lon,lat) => --partition-by=str(p) => it has kd(lon, lat)
        --partition-by=quadtree(p) => --partition-by=kd(p) => it has quadtree(p)
        --index=rtree:p => --index=quadtree:p => it has rtree:p
        --index=quadtree:lon,lat => --index=quadtree:p => it has quadtree:lon,lat
        """)
    void anAppendKeepsTheSpatialLayout(String same, String other, String message) throws IOException {
        Path in = file("in.csv", "lon,lat\n1,2\n");
        Path table = folder.resolve("t");
        for (int i = 0; i < 2; i++) {
            staffa("import", in, "-o", table, "--append", "--point=p=lon,lat", same)
                    .output();
        }
        assertThat(staffa("import", in, "-o", table, "--append", other).failure())
                .contains(message);
    }

    @Test
    void aBadPointInParquetIsNamedByItsRow() throws SQLException {
        Path in = folder.resolve("in.parquet");
        duckDb("COPY (SELECT 1 AS lon, range / 100 AS lat FROM range(9100)) TO '" + in + "'");
        assertThat(staffa("import", in, "-o", folder.resolve("t.staffa"), "--point", "p=lon,lat")
                        .failure())
                .contains("in.parquet, row 9002", "90.01");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "point(1 2)",
                "SRID=4326;POINT (1 2)",
                "0101000000000000000000F03F0000000000000040",
                "0101000020E6100000000000000000f03f0000000000000040"
            })
    void textIsReadAsAShape(String text) throws IOException {
        for (Path in : List.of(
                file("in.csv", "n,g\n1," + text + "\n2,\n"),
                file("in.json", "{\"n\":1,\"g\":\"" + text + "\"}{\"n\":2}"))) {
            assertThat(lines(imported(in, "--schema", "g GEOMETRY"))).containsExactly("n,g", "1,POINT (1 2)", "2,");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "POINT (1 95),95",
        "POINT (NaN NaN),NaN",
        "SRID=3857;POINT (1 2),EPSG:3857",
        "0101000020110F0000000000000000f03f0000000000000040,EPSG:3857",
        "01zz,neither",
        "here,not WKT"
    })
    void aBadShapeIsNamed(String text, String message) throws IOException {
        Path in = file("in.csv", "n,g\n1,POINT (1 2)\n2," + text);
        assertThat(staffa("import", in, "-o", folder.resolve("t.staffa"), "--schema", "g GEOMETRY")
                        .failure())
                .contains("in.csv, line 3", message);
    }

    @Test
    void shapesSurviveGeoJsonAndParquet() throws IOException {
        List<String> features = SHAPES.lines()
                .map(shape -> "{\"type\":\"Feature\",\"properties\":{\"a\":{\"type\":[1]}},\"geometry\":" + shape + "}")
                .toList();
        Path in = file("in.geojson", "{\"features\":" + features + ",\"type\":\"FeatureCollection\"}");
        Path out = exported(imported(exported(imported(in), ".parquet")), ".geojson");
        assertThat(json(out)).isEqualTo(json(in));
    }

    @Test
    void featuresKeepTheirIdsAndSystem() throws IOException {
        Path stored = imported(file("in.json", """
            {"type":"FeatureCollection","bbox":[1,2,3,4],"features":[
            {"type":"Feature","id":"a","bbox":[1,2,3,4],"properties":{"id":7,"geometry":"x"},"geometry":{"type":"Point","coordinates":[1,500]}},
            {"type":"Feature","id":"b","properties":null,"geometry":null}],
            "crs":{"type":"name","properties":{"name":"urn:ogc:def:crs:EPSG::3857"}}}
            """));
        assertThat(lines(stored))
                .containsExactly("feature_id,id,properties_geometry,geometry", "a,7,x,POINT (1 500)", "b,,,");
        JsonNode again = json(exported(imported(exported(stored, ".parquet")), ".geojson"));
        assertThat(again.at("/crs/properties/name").asText()).isEqualTo("EPSG:3857");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        {"type":"Point","coordinates":[1,95]} => latitude 95
        {"type":"Point","coordinates":[NaN,5]} => NaN
        {"type":"Point","coordinates":[[1,2]]} => nested
        {"type":"Polygon","coordinates":[[[0,0],[1,0],[1,1],[0,1]]]} => closed
        {"type":"Circle","coordinates":[1,2]} => Circle
        {"type": => not valid
        """)
    void aBadFeatureIsNamed(String shape, String message) throws IOException {
        Path in = file("in.geojson", "{\"type\":\"FeatureCollection\",\"features\":[\n{\"geometry\":" + shape + "}]}");
        assertThat(staffa("import", in, "-o", folder.resolve("t.staffa")).failure())
                .contains("in.geojson, line 2", message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"V1", "V2"})
    void duckDbReadsBackWhatItWrote(String version) throws SQLException {
        Path in = folder.resolve("in.parquet");
        duckDb(
                "COPY (SELECT unnest(['POINT (1 2)', 'POINT M (1 2 3)', 'POINT Z EMPTY', NULL, 'LINESTRING ZM (1 2 3 4, 5 6 7 8)'])::GEOMETRY AS g) TO '"
                        + in + "' (GEOPARQUET_VERSION '" + version + "')");
        String query = "SELECT concat(typeof(g), g::VARCHAR) FROM '";
        assertThat(duckDb(query + exported(imported(in), ".parquet") + "'"))
                .hasSize(5)
                .isEqualTo(duckDb(query + in + "'"));
    }

    @Test
    void anEmptyShapeKeepsItsOrdinates() throws IOException, SQLException {
        List<String> shapes = List.of(
                "POINT Z EMPTY",
                "POINT EMPTY",
                "LINESTRING M EMPTY",
                "MULTIPOLYGON ZM EMPTY",
                "GEOMETRYCOLLECTION Z EMPTY");
        Path stored = imported(file("in.csv", "g\n" + String.join("\n", shapes)), "--schema", "g GEOMETRY");
        assertThat(lines(stored).subList(1, 1 + shapes.size())).isEqualTo(shapes);
        assertThat(duckDb("SELECT g::VARCHAR FROM '" + exported(stored, ".parquet") + "'"))
                .isEqualTo(shapes);
    }

    @Test
    void parquetOutOfRangeGetsInOnceDeclared() throws IOException, SQLException {
        Path in = folder.resolve("in.parquet");
        duckDb("COPY (SELECT 'POINT (1 200)'::GEOMETRY AS g) TO '" + in + "' (GEOPARQUET_VERSION 'V2')");
        assertThat(staffa("import", in, "-o", folder.resolve("t.staffa")).failure())
                .contains("row 1", "200", "--schema");
        Path stored = imported(in, "--schema", "g GEOMETRY(\"EPSG:3857\")");
        assertThat(lines(stored)).containsExactly("g", "POINT (1 200)");
        assertThat(staffa("import", in, exported(stored, ".parquet"), "-o", folder.resolve("t.staffa"))
                        .failure())
                .contains("is GEOMETRY in", "EPSG:3857");

        Path bytes = exported(imported(in, "--schema", "g BINARY"), ".parquet");
        assertThat(lines(imported(bytes, "--schema", "g GEOMETRY(\"EPSG:3857\")")))
                .isEqualTo(lines(stored));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        point           | A                      | POINT (1 2)
        point           | p(NULL, NULL)          | error
        point           | p('NaN', 'NaN')        | POINT EMPTY
        point           | {x: 1e0, y: 2e0, m: 3e0} | POINT M (1 2 3)
        linestring      | [{x: 1e0, y: 2e0, z: 3e0}, {x: 4e0, y: 5e0, z: 6e0}] | LINESTRING Z (1 2 3, 4 5 6)
        linestring      | [A][2:]                | LINESTRING EMPTY
        polygon         | [[A, B, C, A]]         | POLYGON ((1 2, 3 4, 5 0, 1 2))
        multipoint      | [A, B]                 | MULTIPOINT (1 2, 3 4)
        multilinestring | [[A, B], [B, C]]       | MULTILINESTRING ((1 2, 3 4), (3 4, 5 0))
        multipolygon    | [[[A, B, C, A]]]       | MULTIPOLYGON (((1 2, 3 4, 5 0, 1 2)))
        """)
    void nativeGeoParquetIsGeometry(String encoding, String value, String expected) throws SQLException {
        Path in = folder.resolve("in.parquet");
        String shape = value.replace("A", "p(1, 2)").replace("B", "p(3, 4)").replace("C", "p(5, 0)");
        duckDb("CREATE MACRO p(a, b) AS {x: a::DOUBLE, y: b::DOUBLE}; COPY (SELECT unnest([" + shape
                + ", NULL]) AS g) TO '" + in + "' (KV_METADATA {geo: '{\"columns\":{\"g\":{\"encoding\":\"" + encoding
                + "\"}}}'})");
        if (expected.equals("error")) {
            assertThat(staffa("import", in, "-o", folder.resolve("t.staffa")).failure())
                    .contains("row 1", "\"g\"", "NULL");
        } else {
            assertThat(duckDb("SELECT g::VARCHAR FROM '" + exported(imported(in), ".parquet") + "'"))
                    .containsExactly(expected, null);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.staffa", "table"})
    void aSystemsDefinitionComesBack(String name) throws IOException, SQLException {
        Path in = folder.resolve("in.parquet");
        String system = "{\"type\":\"ProjectedCRS\",\"name\":\"Grid\",\"id\":{\"authority\":\"EPSG\",\"code\":27700}}";
        duckDb("COPY (SELECT {x: 5e5, y: 2e5} AS g) TO '" + in
                + "' (KV_METADATA {geo: '{\"columns\":{\"g\":{\"encoding\":\"point\",\"crs\":" + system + "}}}'})");
        Path stored = folder.resolve(name);
        staffa("import", in, "-o", stored).output();
        List<String> geo = duckDb("SELECT decode(value) FROM parquet_kv_metadata('" + exported(stored, ".parquet")
                + "') WHERE decode(key) = 'geo'");
        assertThat(new ObjectMapper().readTree(geo.get(0)).at("/columns/g/crs")).hasToString(system);
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Path imported(Path in, String... options) {
        Path out = folder.resolve(files++ + ".staffa");
        staffa(Stream.concat(Stream.of("import", in, "-o", out), Stream.of(options))
                        .toArray())
                .output();
        return out;
    }

    private Path exported(Path stored, String ending) {
        Path out = folder.resolve(files++ + ending);
        staffa("export", stored, "-o", out).output();
        return out;
    }

    private List<String> lines(Path stored) throws IOException {
        return Files.readAllLines(exported(stored, ".csv"));
    }

    private static JsonNode json(Path file) throws IOException {
        return new ObjectMapper().readTree(file.toFile());
    }

    private static List<String> duckDb(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false");
            if (statement.execute(sql)) {
                try (ResultSet rows = statement.getResultSet()) {
                    while (rows.next()) {
                        values.add(rows.getString(1));
                    }
                }
            }
        }
        return values;
    }
}
