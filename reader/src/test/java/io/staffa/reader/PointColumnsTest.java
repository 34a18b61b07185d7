package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Geometry;

/** The short cuts that a column of nothing but points allows. */
class PointColumnsTest {
    private static final int ROWS = 3000;

    @TempDir
    Path folder;

    @Test
    void aBoxWithAnEdgeAtZeroHoldsBothZerosAndNoNull() {
        double[] xs = {-1, -0.0, 0.0, 1};
        try (StaffaReader reader = open(i -> i % 5 == 4 ? null : Geometries.point(xs[i % 5], i / 1000.0))) {
            assertThat(ids(reader.scan().filter(Filter.inBox("p", 0.0, 0.0, 2, 3))))
                    .isEqualTo(IntStream.range(0, ROWS)
                            .filter(i -> i % 5 >= 1 && i % 5 <= 3)
                            .boxed()
                            .toList());
            assertThat(ids(reader.scan().filter(Filter.inBox("p", -2, -1, -0.0, 0.007))))
                    .containsExactly(0, 1, 2, 5, 6, 7);
        }
    }

    @Test
    void theNearestAreNotThoseOfAFlatMap() {
        try (StaffaReader reader = open(i -> Geometries.point(i == 700 ? -179.99 : 179 - i / 1000.0, 0))) {
            assertThat(ids(reader.scan().nearest("p", 179.9, 0, 3))).containsExactly(700, 0, 1);
        }
    }

    @Test
    void piledUpPointsTieInFileOrder() {
        try (StaffaReader reader = open(i -> Geometries.point(10, i % 2 == 0 ? 51 : 50))) {
            assertThat(ids(reader.scan().nearest("p", 10, 50, 3))).containsExactly(1, 3, 5);
        }
    }

    @Test
    void noneAreNearestUnderALimitOfZero() {
        try (StaffaReader reader = open(i -> Geometries.point(10, 50))) {
            assertThat(ids(reader.scan().orderByDistance("p", 10, 50).limit(0))).isEmpty();
        }
    }

    private StaffaReader open(IntFunction<Geometry> point) {
        return TestFiles.open(
                folder,
                Dataset.generate("id INT, p GEOMETRY", ROWS, i -> row(i, point.apply(i))),
                WriterOptions.defaults());
    }

    private static List<Object> ids(Scan scan) {
        return scan.rows().stream().map(row -> row.value("id")).toList();
    }
}
