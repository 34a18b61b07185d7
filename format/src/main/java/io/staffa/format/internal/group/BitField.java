package io.staffa.format.internal.group;

import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.encoding.packed.BitPacking;

/** A number at a fixed place in every record: {@code base} plus the {@code width} bits from {@code bit}. */
record BitField(int bit, int width, long base) {
    static BitField read(ByteReader in) {
        return new BitField(in.readCount(Integer.MAX_VALUE), in.readCount(Long.SIZE), in.readSigned());
    }

    void writeTo(ByteWriter out) {
        out.writeVarint(bit);
        out.writeByte(width);
        out.writeSigned(base);
    }

    long get(byte[] records, int start) {
        return base + BitPacking.field(records, start, bit, width);
    }

    /** Sets the field of a record whose bits there are still 0. */
    void put(byte[] records, int start, long value) {
        long field = (value - base) & BitPacking.maskOf(width);
        int at = start + (bit >>> 3);
        int shift = bit & 7;
        Bytes.putLong(records, at, Bytes.longAt(records, at) | (field << shift));
        records[at + Long.BYTES] |= (byte) (field >>> 1 >>> (63 - shift));
    }
}
