package io.staffa.format.internal.index.tree;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.SegmentWriter;
import io.staffa.format.internal.stream.Segments;
import java.util.Arrays;
import java.util.List;

/**
 * An inner node. Layout: {@code u8 height}, which is 1 above leaves; {@code varint children}; inline vectors of each
 * child's offset, length and count of entries; statistics of their keys; and statistics of the second column, if
 * there is one.
 *
 * @param bounds the statistics of the key, and of any second column
 */
public record Node(int height, LongVector offsets, LongVector lengths, LongVector counts, List<Statistics> bounds) {
    static final int MOST_CHILDREN = 64;

    public static Node empty(int height, Schema entries) {
        List<Statistics> bounds = entries.fields().stream()
                .limit(entries.size() - 1L)
                .map(field -> new Statistics(field.type()))
                .toList();
        return new Node(
                height,
                new LongVector(DataType.BIGINT),
                new LongVector(DataType.BIGINT),
                new LongVector(DataType.BIGINT),
                bounds);
    }

    public static Node read(ByteReader in, Schema entries, LongDecoder decoder) {
        int height = in.readByte();
        int children = in.readCount(ZONE_ROWS);
        MalformedException.check(height > 0, "a tree node has no height");
        return new Node(
                height,
                Segments.readInlineLongs(in, children, decoder),
                Segments.readInlineLongs(in, children, decoder),
                Segments.readInlineLongs(in, children, decoder),
                entries.fields().stream()
                        .limit(entries.size() - 1L)
                        .map(field -> Statistics.read(in, field.type(), children, decoder))
                        .toList());
    }

    public Extent writeTo(IndexOutput out) {
        ByteWriter block = new ByteWriter();
        block.writeByte(height);
        block.writeVarint(size());
        List.of(offsets, lengths, counts).forEach(vector -> SegmentWriter.writeInline(vector, block));
        bounds.forEach(statistics -> statistics.writeTo(block));
        return out.appendBlock(block);
    }

    /** Adds a child whose bounds the caller adds too. */
    public void add(Extent child, long entries) {
        offsets.appendLong(child.offset());
        lengths.appendLong(child.length());
        counts.appendLong(entries);
    }

    public int size() {
        return counts.size();
    }

    public Extent child(int child) {
        return new Extent(offsets.longAt(child), (int) Math.min(1 << 30, lengths.longAt(child)));
    }

    public long entryCount() {
        return Arrays.stream(counts.values(), 0, size()).reduce(0, Math::addExact);
    }
}
