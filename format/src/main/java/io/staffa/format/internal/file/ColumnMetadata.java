package io.staffa.format.internal.file;

import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stats.Sums;
import io.staffa.format.internal.stream.SegmentWriter;
import io.staffa.format.internal.stream.Segments;
import java.util.ArrayList;
import java.util.List;

/**
 * One column across the blocklets. Layout: inline vectors of each chunk header's offset and length; the blocklets'
 * statistics; their sums, if the type has them; {@code varint models}, and each text model's extent.
 */
public record ColumnMetadata(
        LongVector headerOffsets, LongVector headerLengths, Statistics statistics, Sums sums, List<Extent> models) {
    /** Creates the metadata of no blocklets, for a writer to add to. */
    public ColumnMetadata(DataType type) {
        this(
                new LongVector(DataType.BIGINT),
                new LongVector(DataType.BIGINT),
                new Statistics(type),
                new Sums(type),
                new ArrayList<>());
    }

    static ColumnMetadata read(ByteReader in, DataType type, int blocklets, LongDecoder decoder) {
        LongVector offsets = Segments.readInlineLongs(in, blocklets, decoder);
        LongVector lengths = Segments.readInlineLongs(in, blocklets, decoder);
        Statistics statistics = Statistics.read(in, type, blocklets, decoder);
        Sums sums = Sums.covers(type) ? Sums.read(in, type, blocklets, decoder) : new Sums(type);
        List<Extent> models = new ArrayList<>();
        for (int count = in.readLength(); count > 0; count--) {
            models.add(Extent.read(in, 0));
        }
        return new ColumnMetadata(offsets, lengths, statistics, sums, models);
    }

    public void writeTo(ByteWriter out) {
        SegmentWriter.writeInline(headerOffsets, out);
        SegmentWriter.writeInline(headerLengths, out);
        statistics.writeTo(out);
        sums.writeTo(out);
        out.writeVarint(models.size());
        models.forEach(model -> model.writeTo(out));
    }

    public Extent header(int blocklet) {
        return new Extent(headerOffsets.longAt(blocklet), (int) Math.min(1 << 30, headerLengths.longAt(blocklet)));
    }
}
