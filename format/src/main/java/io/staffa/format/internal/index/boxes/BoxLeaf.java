package io.staffa.format.internal.index.boxes;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.Zones;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.stream.SegmentWriter;
import io.staffa.format.internal.stream.Segments;
import java.util.stream.IntStream;

/** A decoded leaf. Layout: an inline vector for each indexed column, and one of row numbers. Immutable. */
final class BoxLeaf {
    /** Stands for any column that is all NULL, as half of a point's box is, so that the cache holds more leaves. */
    private static final LongVector NULLS = new LongVector(DataType.DOUBLE);

    static {
        IntStream.range(0, Zones.ZONE_ROWS).forEach(row -> NULLS.appendNull());
    }

    private final LongVector[] columns;
    private long bytes;

    BoxLeaf(Batch entries) {
        columns = new LongVector[entries.schema().size()];
        for (int column = 0; column < columns.length; column++) {
            LongVector values = entries.longs(column);
            boolean absent = column < columns.length - 1
                    && IntStream.range(0, values.size()).allMatch(values::isNull);
            columns[column] = absent ? NULLS : values;
            bytes += absent ? 0 : values.sizeInBytes();
        }
    }

    static Extent write(Batch entries, IndexOutput out) {
        ByteWriter block = new ByteWriter();
        for (int column = 0; column < entries.schema().size(); column++) {
            SegmentWriter.writeInline(entries.column(column), block);
        }
        return out.appendBlock(block);
    }

    static Batch read(ByteReader in, Schema schema, long count, LongDecoder decoder) {
        MalformedException.check(count <= Zones.ZONE_ROWS, "a leaf is too large");
        return new Batch(
                schema,
                schema.fields().stream()
                        .map(field -> Segments.readInline(in, field.type(), (int) count, decoder))
                        .toList());
    }

    LongVector column(int column) {
        return columns[column];
    }

    LongVector rows() {
        return columns[columns.length - 1];
    }

    long sizeInBytes() {
        return bytes;
    }
}
