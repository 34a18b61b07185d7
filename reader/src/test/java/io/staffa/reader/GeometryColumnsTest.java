package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Geometry;

/** Geometry columns, by example. */
class GeometryColumnsTest {
    private static final List<String> SHAPES = List.of(
            "POINT (179.5 0)",
            "POINT Z(-179.9 0 12.5)",
            "POINT (0.0000000000000000001234 -0.1)",
            "POINT EMPTY",
            "LINESTRING M(10 10 1, 20 10 2)",
            "POLYGON ((5 45, 15 45, 10 55, 5 45), (9 47, 11 47, 10 49, 9 47))",
            "GEOMETRYCOLLECTION (POINT (1 1), LINESTRING (2 2, 3 3))");

    @TempDir
    Path folder;

    @Test
    void shapesComeBackWithEveryOrdinate() {
        try (StaffaReader reader = open()) {
            assertThat(reader.scan().limit(SHAPES.size()).rows())
                    .map(row -> Geometries.toText(row.value("p", Geometry.class)))
                    .isEqualTo(SHAPES);
        }
    }

    @Test
    void filtersAndNearestCrossTheAntimeridian() {
        try (StaffaReader reader = open()) {
            assertThat(ids(reader.scan().filter(Filter.inBox("p", 179, -1, -179, 1))))
                    .containsExactly(0, 1);
            assertThat(ids(reader.scan().filter(Filter.withinMetres("p", 179.9, 0, 30_000))))
                    .containsExactly(1);
            assertThat(ids(reader.scan().filter(Filter.contains("p", Geometries.point(10, 46)))))
                    .containsExactly(5);
            assertThat(ids(reader.scan().filter(Filter.contains("p", Geometries.point(10, 48)))))
                    .isEmpty();
            assertThat(ids(reader.scan().filter(Filter.not(Filter.inBox("p", -180, -90, 180, 90)))))
                    .containsExactly(3);
            assertThat(ids(reader.scan().nearest("p", 179.9, 0, 2))).containsExactly(1, 0);
            assertThat(ids(reader.scan().orderByDistance("p", 15, 11)))
                    .startsWith(4, 6)
                    .endsWith(3, 7);
        }
    }

    private StaffaReader open() {
        return TestFiles.open(
                folder,
                Dataset.generate(
                        "id INT, p GEOMETRY",
                        SHAPES.size() + 1,
                        i -> row(i, i < SHAPES.size() ? Geometries.parse(SHAPES.get(i)) : null)),
                WriterOptions.defaults().blockletRows(3));
    }

    private static List<Object> ids(Scan scan) {
        return scan.rows().stream().map(row -> row.value("id")).toList();
    }
}
