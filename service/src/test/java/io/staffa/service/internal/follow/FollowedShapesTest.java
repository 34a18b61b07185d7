package io.staffa.service.internal.follow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.GeometryVector;
import io.staffa.format.IndexSpec;
import io.staffa.format.SortColumn;
import io.staffa.reader.Result;
import io.staffa.table.Table;
import io.staffa.writer.WriterOptions;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledIfSystemProperty(
        named = FollowedShapesTest.BIN,
        matches = ".+",
        disabledReason = "needs a PostgreSQL with PostGIS")
class FollowedShapesTest extends WithPostgres {
    static final String BIN = "staffa.postgres.bin";

    @Override
    String bin() {
        return System.getProperty(BIN);
    }

    @BeforeAll
    void addPostgis() throws SQLException {
        postgres.run("CREATE EXTENSION postgis");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            geometry(Geometry, 4326) | 4326 | GEOMETRY
            geometry(Geometry, 3857) | 3857 | GEOMETRY("EPSG:3857")
            geometry                 | 2154 | GEOMETRY("EPSG:2154")
            geometry                 | 0    | GEOMETRY("SRID:0")
            """)
    void keepsShapesWithTheirSystemAndSortsByPlace(String declared, int srid, String type) throws Exception {
        String insert = "INSERT INTO $t SELECT %d, 0, ST_SetSRID(%s::geometry, " + srid + ")";
        Followed followed = create(
                "CREATE TABLE $t (id int PRIMARY KEY, n int, \"the place\" " + declared + ")",
                insert.formatted(1, "ST_Buffer(ST_Point(2, 48), 1, 2000)"),
                insert.formatted(2, "ST_Buffer(ST_Point(3, 40), 1, 2000)"));
        followed.catchUp();
        change(
                followed,
                insert.formatted(3, "'POINT(0.1 0.2)'"),
                insert.formatted(4, "'POLYGON EMPTY'"),
                "UPDATE $t SET n = 1 WHERE id = 1; UPDATE $t SET id = 5 WHERE id = 2");
        followed.catchUp();
        assertStreamedTheSourcesShapes(followed);
        try (Table table = Table.open(followed.path)) {
            assertThat(table.schema().field(2).type()).hasToString(type);
            WriterOptions layout = table.snapshot().orElseThrow().options().layout();
            assertThat(layout.spatialOrder()).contains("kd(\"the place\")");
            assertThat(layout.indexes()).containsExactly(IndexSpec.parse("hash:id"));
        }
    }

    @Test
    void keepsHeightsAndMeasures() throws Exception {
        Followed followed = create(
                "CREATE TABLE $t (id int PRIMARY KEY, n int, \"the place\" geometry)",
                "INSERT INTO $t VALUES (1, 0, 'SRID=4326;POINT Z (1 2 3)')");
        followed.catchUp();
        change(
                followed,
                "INSERT INTO $t VALUES (2, 0, 'SRID=4326;MULTIPOINT ZM (1 2 3 4)'), (3, 0, 'SRID=4326;POINT M (1 2 3)')");
        followed.catchUp();
        assertStreamedTheSourcesShapes(followed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SRID=3857;POINT(1 2)                    | SRID is 3857
            SRID=4326;CIRCULARSTRING(0 0, 1 1, 2 0) | --as-text
            SRID=4326;POINT(0 91)                   | --as-text
            """)
    void stopsAtAShapeThatItWouldChange(String shape, String message) throws Exception {
        Followed followed = create(
                "CREATE TABLE $t (id int PRIMARY KEY, p geometry); INSERT INTO $t VALUES (1, 'SRID=4326;POINT(1 2)')");
        followed.catchUp();
        change(followed, "INSERT INTO $t VALUES (2, '" + shape + "')");
        assertThatThrownBy(followed::catchUp).isInstanceOf(UnfitValue.class).hasMessageContaining(message);
        assertThat(followed.rows()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "POLYGON((177 -19, -178 -19, -178 -16, 177 -16, 177 -19))",
                "LINESTRING Z (0 60 1, 90 60 1)",
                "GEOMETRYCOLLECTION(LINESTRING(0 60, 90 60))"
            })
    void takesOnlyPointsOfAGeography(String shape) throws Exception {
        Followed followed = create(
                "CREATE TABLE $t (id int PRIMARY KEY, n int, \"the place\" geography); INSERT INTO $t VALUES (1, 0, 'POINT(1 2)')");
        followed.catchUp();
        change(followed, "INSERT INTO $t VALUES (2, 0, 'MULTIPOINT Z (1 2 3, 4 5 6)')");
        followed.catchUp();
        assertStreamedTheSourcesShapes(followed);
        change(followed, "INSERT INTO $t VALUES (3, 0, '" + shape + "')");
        assertThatThrownBy(followed::catchUp)
                .isInstanceOf(UnfitValue.class)
                .hasMessageContainingAll("a geometry column", "--as-text", "--skip-column");
        assertThat(followed.rows()).hasSize(2);
        followed.asText = Set.of("the place");
        followed.catchUp();
        assertThat(followed.rows()).hasSize(3);
    }

    private void assertStreamedTheSourcesShapes(Followed followed) throws SQLException {
        assertThat(followed.snapshots()).hasSize(1);
        try (Table table = Table.open(followed.path);
                Result result = table.scan()
                        .orderBy(List.of(SortColumn.ascending("id")))
                        .execute()) {
            GeometryVector shapes = (GeometryVector) result.toBatch().column(2);
            assertThat(IntStream.range(0, shapes.size())
                            .mapToObj(row -> HexFormat.of().formatHex(shapes.wkbAt(row)))
                            .toList())
                    .isEqualTo(postgres.texts("SELECT encode(ST_AsBinary(\"the place\"), 'hex') FROM " + followed.table
                            + " ORDER BY id"));
        }
    }
}
