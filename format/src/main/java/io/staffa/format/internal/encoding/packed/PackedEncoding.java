package io.staffa.format.internal.encoding.packed;

import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.encoding.LongEncoder;
import io.staffa.format.internal.encoding.LongEncoding;
import io.staffa.format.internal.encoding.Longs;
import io.staffa.format.internal.encoding.Masks;
import io.staffa.format.internal.encoding.Proposal;

/** Layout: {@code signed base, u8 width, packed fields}. A value is the base plus its field, and never wraps. */
public final class PackedEncoding implements LongEncoding {
    @Override
    public String name() {
        return "packed";
    }

    @Override
    public Proposal propose(Longs values, LongEncoder encoder) {
        int width = values.width();
        int size = ByteWriter.signedSize(values.min()) + 1 + BitPacking.size(values.count(), width);
        return new Proposal(size, 0, out -> write(values, values.min(), width, out));
    }

    static void write(Longs values, long base, int width, ByteWriter out) {
        out.writeSigned(base);
        out.writeByte(width);
        BitPacking.pack(values.values(), values.from(), values.count(), base, width, out);
    }

    @Override
    public void decode(ByteReader in, int count, long[] out, LongDecoder decoder) {
        long base = in.readSigned();
        int width = BitPacking.readWidth(in);
        BitPacking.unpack(in.array(), in.take(BitPacking.size(count, width)), count, width, base, out);
    }

    @Override
    public void decodeScaled(ByteReader in, int count, long base, long scale, long[] out, LongDecoder decoder) {
        long least = base + in.readSigned() * scale;
        int width = BitPacking.readWidth(in);
        BitPacking.unpackScaled(in.array(), in.take(BitPacking.size(count, width)), count, width, least, scale, out);
    }

    @Override
    public void gather(ByteReader in, int count, int[] rows, int picks, long[] out, LongDecoder decoder) {
        if (picks > count / 2) {
            LongEncoding.super.gather(in, count, rows, picks, out, decoder);
            return;
        }
        long base = in.readSigned();
        int width = BitPacking.readWidth(in);
        BitPacking.gather(in.array(), in.take(BitPacking.size(count, width)), width, base, rows, picks, out);
    }

    @Override
    public void reject(ByteReader in, int count, long low, long high, int[] mask, LongDecoder decoder) {
        long base = in.readSigned();
        int width = BitPacking.readWidth(in);
        int start = in.take(BitPacking.size(count, width));
        if (width >= Integer.SIZE) {
            long[] values = decoder.borrow();
            BitPacking.unpack(in.array(), start, count, width, base, values);
            Masks.rejectOutside(values, count, low, high, mask);
            decoder.giveBack(1);
            return;
        }
        long widest = BitPacking.maskOf(width);
        long lowField = low <= base ? 0 : low - base;
        if (high < base || Long.compareUnsigned(lowField, widest) > 0) {
            Masks.rejectAll(count, mask);
            return;
        }
        long highField = Long.compareUnsigned(high - base, widest) > 0 ? widest : high - base;
        int[] fields = decoder.ints(count);
        BitPacking.unpack(in.array(), start, count, width, fields);
        Masks.rejectOutside(fields, count, (int) lowField, (int) highField, mask);
    }
}
