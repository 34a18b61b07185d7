package io.staffa.format.internal.io;

import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.bytes.Checksums;

/** Where a block lies in a file; the length includes its checksum. */
public record Extent(long offset, int length) {
    /** Reads an extent whose offset counts from {@code origin}. */
    public static Extent read(ByteReader in, long origin) {
        return new Extent(origin + in.readVarint(), in.readCount(Integer.MAX_VALUE - Bytes.PADDING));
    }

    /** Appends {@code content} and its checksum to {@code out}, and returns where they lie in it. */
    public static Extent append(ByteWriter content, ByteWriter out) {
        int start = out.size();
        out.writeBytes(content);
        Checksums.seal(out, start);
        return new Extent(start, out.size() - start);
    }

    public void writeTo(ByteWriter out) {
        out.writeVarint(offset);
        out.writeVarint(length);
    }

    public long end() {
        return offset + length;
    }
}
