package io.staffa.benchmarks.spatial;

import io.staffa.benchmarks.data.Places;
import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.Filter;
import io.staffa.format.GeometryVector;
import io.staffa.format.Schema;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/** The queries on an open Staffa file or table, whose columns are the point, the id and the texts. */
record StaffaPlaces(Supplier<Scan> scans) {
    private static final String POINT = "p";
    private static final String ID = "id";
    private static final String POINT_AND_ID = "p GEOMETRY NOT NULL, id BIGINT NOT NULL";
    private static final int BATCH_ROWS = 8192;

    /** Writes the points, the ids and the first so many of the texts. */
    static void write(Places places, int texts, Path file, WriterOptions layout) {
        write(places, texts, schema -> StaffaWriter.create(file, schema, layout.overwrite()));
    }

    static void write(Places places, int texts, Function<Schema, StaffaWriter> destination) {
        write(places, IntStream.range(0, places.count()).toArray(), texts, destination);
    }

    static void write(Places places, int[] ids, int texts, Function<Schema, StaffaWriter> destination) {
        Schema schema = Schema.parse(places.textColumns().stream()
                .limit(texts)
                .map(name -> ", " + name + " STRING NOT NULL")
                .collect(Collectors.joining("", POINT_AND_ID, "")));
        Batch batch = new Batch(schema);
        try (StaffaWriter writer = destination.apply(schema)) {
            for (int id : ids) {
                ((GeometryVector) batch.column(0)).appendPoint(places.longitude(id), places.latitude(id));
                batch.longs(1).appendLong(id);
                for (int column = 0; column < texts; column++) {
                    byte[] text = places.text(column, id);
                    batch.bytes(2 + column).appendBytes(text, 0, text.length);
                }
                if (batch.rowCount() == BATCH_ROWS) {
                    writer.write(batch);
                    batch.clear();
                }
            }
            writer.write(batch);
            writer.commit();
        }
    }

    /** Writes the left side of a join. */
    static void write(List<Probe> probes, Function<Probe, Geometry> shape, Path file, WriterOptions layout) {
        Batch batch = new Batch(Schema.parse("p GEOMETRY NOT NULL, probe BIGINT NOT NULL"));
        probes.forEach(probe -> batch.appendRow(shape.apply(probe), (long) probe.id()));
        try (StaffaWriter writer = StaffaWriter.create(file, batch.schema(), layout.overwrite())) {
            writer.write(batch);
            writer.commit();
        }
    }

    long countInBox(Probe probe) {
        return count(inBox(probe));
    }

    long countInCircle(Probe probe) {
        return count(Filter.withinMetres(POINT, probe.longitude(), probe.latitude(), Probe.RADIUS_METRES));
    }

    int[] nearest(Probe probe) {
        IntStream.Builder ids = IntStream.builder();
        try (Result result = scans.get()
                .select(ID)
                .nearest(POINT, probe.longitude(), probe.latitude(), Probe.NEAREST)
                .execute()) {
            for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    ids.add((int) batch.longs(0).longAt(row));
                }
            }
        }
        return ids.build().toArray();
    }

    /** Returns the {@link Places#checksum(int)} of the row with an id. */
    long rowById(long id) {
        try (Result result = scans.get().filter(Filter.equal(ID, id)).execute()) {
            return checksum(result.toBatch());
        }
    }

    /** Returns the sum of {@link Places#checksum(int)} over the rows in the box. */
    long rowsInBox(Probe probe) {
        long sum = 0;
        try (Result result = scans.get().filter(inBox(probe)).execute()) {
            for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                sum += checksum(batch);
            }
        }
        return sum;
    }

    static long checksum(Batch batch) {
        long sum = 0;
        GeometryVector points = (GeometryVector) batch.column(0);
        for (int row = 0; row < batch.rowCount(); row++) {
            sum += Double.doubleToRawLongBits(points.x(row))
                    + Double.doubleToRawLongBits(points.y(row))
                    + batch.longs(1).longAt(row);
            for (int column = 2; column < batch.schema().fields().size(); column++) {
                BytesVector texts = batch.bytes(column);
                sum += Places.checksum(texts.data(), texts.starts()[row], texts.lengths()[row]);
            }
        }
        return sum;
    }

    private long count(Filter filter) {
        return scans.get()
                .filter(filter)
                .aggregate(Aggregate.count())
                .rows()
                .get(0)
                .longAt(0);
    }

    private static Filter inBox(Probe probe) {
        Envelope box = probe.box();
        return Filter.inBox(POINT, box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY());
    }
}
