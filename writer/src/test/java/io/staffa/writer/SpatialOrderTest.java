package io.staffa.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Batch;
import io.staffa.format.Geometries;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.storage.Storage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

class SpatialOrderTest {
    private static final Schema SCHEMA = Schema.parse("id INT, p GEOMETRY, a DOUBLE, b BIGINT, name STRING");
    private static final double[] ODD = {
        Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MAX_VALUE, -Double.MAX_VALUE, -0.0, 0
    };

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {"kd(p)", "str(p)", "hilbert(p)", "zorder(p)", "kd(a, b)", "str(a, b, id)", "hilbert(a, b, id)"})
    void keepsAwkwardRowsAndGivesTheSameBytesWhateverTheResources(String order) {
        Random random = new Random(1);
        Batch rows = new Batch(SCHEMA);
        for (int id = 0; id < 9000; id++) {
            Geometry point = Geometries.point(random.nextGaussian(), random.nextGaussian());
            Geometry shape = id % 50 == 1
                    ? new GeometryFactory().createPolygon()
                    : id % 50 == 2 ? point.buffer(1, 1) : id % 3 == 0 ? Geometries.point(0, 0) : point;
            rows.appendRow(
                    id,
                    id % 5 == 0 ? null : shape,
                    id % 2 == 0 ? ODD[id % ODD.length] : random.nextGaussian(),
                    id % 9 == 0 ? null : random.nextLong(),
                    "n" + id);
        }
        WriterOptions options = WriterOptions.defaults().sortBy(order).blockletRows(2500);
        Path whole = write("whole", rows, 9000, options.threads(1));
        assertThat(write("spilled", rows, 77, options.threads(2).memoryBudget(1)))
                .hasSameBinaryContentAs(whole);

        List<List<Object>> written = zones(whole, order).stream()
                .flatMap(zone -> values(zone).stream())
                .toList();
        assertThat(written.stream()
                        .sorted(Comparator.comparing(row -> (Integer) row.get(0)))
                        .toList())
                .isEqualTo(values(rows));
        if (order.endsWith("(p)")) {
            assertThat(written.stream()
                            .map(row -> !(row.get(1) instanceof Geometry shape) || shape.isEmpty())
                            .toList())
                    .isSorted();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"kd(p)", "str(p)", "kd(a, b)", "str(a, b)"})
    void zonesDoNotOverlap(String order) {
        Random random = new Random(2);
        Batch rows = new Batch(SCHEMA);
        for (int id = 0; id < 30_000; id++) {
            double x = random.nextGaussian();
            long y = random.nextInt(1 << 30);
            rows.appendRow(id, Geometries.point(x, (double) y / 2e8), x, y, null);
        }
        List<Envelope> boxes = boxes(rows, order, 7000);
        assertThat(boxes).hasSize(30);
        assertThat(boxes).allMatch(box -> boxes.stream().filter(box::intersects).count() == 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hilbert(p)", "zorder(p)"})
    void curvesFillOneSquareOfAGridAtATime(String order) {
        Batch rows = new Batch(SCHEMA);
        IntStream.range(0, 128 * 128)
                .forEach(id -> rows.appendRow(id, Geometries.point(id % 128, (id >> 7) - 64), null, null, null));
        List<Envelope> boxes = boxes(rows, order, 4096);
        assertThat(boxes).hasSize(16).allMatch(box -> box.getWidth() == 31 && box.getHeight() == 31);
        assertThat(IntStream.range(1, 16).allMatch(i -> boxes.get(i).distance(boxes.get(i - 1)) == 1))
                .isEqualTo(order.startsWith("hilbert"));
    }

    @Test
    void writesNoRows() {
        for (String order : List.of("kd(p)", "hilbert(p)")) {
            assertThat(boxes(new Batch(SCHEMA), order, 10)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"kd(a)", "kd(a, name)", "str(p, a)", "zorder(a, a)", "peano(p)"})
    void refusesWhatPlacesNoRow(String order) {
        assertThatThrownBy(() -> boxes(new Batch(SCHEMA), order, 10))
                .isInstanceOf(StaffaException.class)
                .hasMessageContaining(order);
    }

    private List<Envelope> boxes(Batch rows, String order, int blockletRows) {
        WriterOptions options = WriterOptions.defaults()
                .sortBy(order)
                .blockletRows(blockletRows)
                .overwrite();
        List<Envelope> boxes = new ArrayList<>();
        for (Batch zone : zones(write("boxes", rows, 5000, options), order)) {
            Envelope box = new Envelope();
            values(zone).forEach(row -> box.expandToInclude(((Geometry) row.get(1)).getEnvelopeInternal()));
            boxes.add(box);
        }
        return boxes;
    }

    private Path write(String name, Batch rows, int step, WriterOptions options) {
        Path path = folder.resolve(name);
        try (StaffaWriter writer = StaffaWriter.create(path, SCHEMA, options)) {
            for (int from = 0; from < rows.rowCount(); from += step) {
                Batch slice = new Batch(SCHEMA);
                slice.appendRange(rows, from, Math.min(step, rows.rowCount() - from));
                writer.write(slice);
            }
            writer.commit();
        }
        return path;
    }

    private static List<Batch> zones(Path path, String order) {
        List<Batch> zones = new ArrayList<>();
        try (StaffaFile file = StaffaFile.open(Storage.local().open(path.toString()), new Cache(0))) {
            assertThat(file.footer().metadata()).containsEntry("staffa.order", order);
            Workspace workspace = new Workspace(file);
            for (int blocklet = 0; blocklet < file.blockletCount(); blocklet++) {
                workspace.moveTo(blocklet);
                for (int zone = 0; zone < file.blocklet(blocklet).zones(); zone++) {
                    workspace.selectZone(zone, Integer.MAX_VALUE);
                    zones.add(workspace.read(SCHEMA, new int[] {0, 1, 2, 3, 4}).copy());
                }
            }
            workspace.close();
        }
        return zones;
    }

    private static List<List<Object>> values(Batch rows) {
        return IntStream.range(0, rows.rowCount())
                .mapToObj(row -> IntStream.range(0, SCHEMA.size())
                        .mapToObj(column -> Objects.<Object>requireNonNullElse(
                                rows.column(column).value(row), "NULL"))
                        .toList())
                .toList();
    }
}
