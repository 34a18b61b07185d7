package io.staffa.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.format.Schema;
import io.staffa.table.DataFile;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

/** Seeded rows for the spatial tests, in clusters that include the antimeridian and the poles, and plain loops on them. */
final class Places {
    static final Schema SCHEMA = Schema.parse("id INT, tag STRING, loc GEOMETRY");
    static final double[][] CENTRES = {{2, 48}, {180, -17}, {0, 89}, {-70, -89}, {-74, 40}, {100, 0}};

    record Spot(int id, @Nullable Geometry shape) {
        boolean isPoint() {
            return shape instanceof Point && !shape.isEmpty();
        }

        double x() {
            return Objects.requireNonNull(shape).getCoordinate().x;
        }

        double y() {
            return Objects.requireNonNull(shape).getCoordinate().y;
        }

        double metresTo(double x, double y) {
            double haversine = Math.pow(Math.sin(Math.toRadians(y - y()) / 2), 2)
                    + Math.cos(Math.toRadians(y))
                            * Math.cos(Math.toRadians(y()))
                            * Math.pow(Math.sin(Math.toRadians(x - x()) / 2), 2);
            return 2 * 6_371_008.8 * Math.asin(Math.sqrt(haversine));
        }
    }

    private Places() {}

    /** Some rows are NULL, some empty, and some repeat the row before, which makes ties. */
    static List<Spot> random(long seed, int count) {
        Random random = new Random(seed);
        List<Spot> spots = new ArrayList<>();
        for (int id = 0; id < count; id++) {
            double[] centre = CENTRES[id * CENTRES.length / count];
            double x = centre[0] + random.nextDouble(-1, 1) * (Math.abs(centre[1]) > 80 ? 100 : 1);
            Geometry point = Geometries.point(x > 180 ? x - 360 : x, centre[1] + random.nextDouble(-1, 1));
            spots.add(new Spot(
                    id,
                    switch (id % 20) {
                        case 7 -> null;
                        case 11 -> Geometries.parse("POINT EMPTY");
                        case 3, 4 -> spots.get(id - 1).shape();
                        default -> point;
                    }));
        }
        return spots;
    }

    static Path table(Path path, List<Spot> spots, int files) {
        write(
                TableEditor.at(path)
                        .create(
                                SCHEMA,
                                TableOptions.defaults()
                                        .layout(WriterOptions.defaults().sortBy("id"))
                                        .partitionBy("range(id)")
                                        .files(files)),
                spots);
        return path;
    }

    static Path file(Path path, List<Spot> spots) {
        write(StaffaWriter.create(path, SCHEMA, WriterOptions.defaults().blockletRows(1024)), spots);
        return path;
    }

    /** Returns the rows that have a point, nearest first, and of equals the earlier. */
    static List<Spot> byDistance(List<Spot> spots, double x, double y) {
        return spots.stream()
                .filter(Spot::isPoint)
                .sorted(Comparator.comparingDouble(spot -> spot.metresTo(x, y)))
                .toList();
    }

    /** Removes the files of a table but for those of its first rows, so that a query that opens one fails. */
    static void removeFilesFrom(Path path, int id) throws IOException {
        try (Table table = Table.open(path)) {
            List<DataFile> far = new ArrayList<>(table.files(Filter.all()));
            far.removeAll(table.files(Filter.less("id", id)));
            assertThat(far).isNotEmpty();
            for (DataFile file : far) {
                Files.delete(Path.of(file.location()));
            }
        }
    }

    static void write(StaffaWriter opened, List<Spot> spots) {
        try (StaffaWriter writer = opened) {
            Batch rows = new Batch(SCHEMA);
            for (Spot spot : spots) {
                rows.column(0).append(spot.id());
                rows.column(1).append("t" + spot.id() % 3);
                rows.column(2).append(spot.shape());
            }
            writer.write(rows);
            writer.commit();
        }
    }
}
