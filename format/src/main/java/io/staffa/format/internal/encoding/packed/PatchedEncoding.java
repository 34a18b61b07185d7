package io.staffa.format.internal.encoding.packed;

import io.staffa.format.internal.Zones;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.encoding.LongEncoder;
import io.staffa.format.internal.encoding.LongEncoding;
import io.staffa.format.internal.encoding.Longs;
import io.staffa.format.internal.encoding.Proposal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Bit-packing that a few outliers do not widen. Layout: a {@link PackedEncoding} body, {@code varint exceptions},
 * and for those, nested gaps between their positions and nested high parts. An exception's value is its packed
 * value plus its high part shifted left by the width.
 */
public final class PatchedEncoding implements LongEncoding {
    private static final int SAMPLE = 48;
    private static final int POSITION_BITS = 6;
    private static final PackedEncoding LOW_BITS = new PackedEncoding();

    @Override
    public String name() {
        return "patched";
    }

    @Override
    public @Nullable Proposal propose(Longs values, LongEncoder encoder) {
        Frame frame = frameFrom(values, values.min());
        long denseBase = denseBase(values);
        if (denseBase != values.min()) {
            Frame dense = frameFrom(values, denseBase);
            frame = dense.bits < frame.bits ? dense : frame;
        }
        if (frame.exceptions == 0 || frame.bits >= (long) values.count() * values.width()) {
            return null;
        }
        long base = frame.base;
        int width = frame.width;
        long[] gaps = new long[frame.exceptions + 1];
        long[] highs = new long[frame.exceptions + 1];
        int found = 0;
        for (int i = 0, next = 0; i < values.count(); i++) {
            long high = (values.at(i) - base) >> width;
            if (high != 0) {
                gaps[found] = (long) i - next;
                highs[found++] = high;
                next = i + 1;
            }
        }
        int exceptions = found;
        Proposal positions = encoder.nestedSimple(gaps, exceptions);
        Proposal patches = encoder.nestedSimple(highs, exceptions);
        int size = ByteWriter.signedSize(base)
                + 1
                + BitPacking.size(values.count(), width)
                + ByteWriter.varintSize(exceptions)
                + positions.size()
                + patches.size();
        return new Proposal(size, 2 + values.count() / 32 + exceptions / 16, out -> {
            PackedEncoding.write(values, base, width, out);
            out.writeVarint(exceptions);
            positions.writeTo(out);
            patches.writeTo(out);
        });
    }

    private record Frame(long base, int width, int exceptions, long bits) {}

    private static Frame frameFrom(Longs values, long base) {
        int[] needing = new int[Long.SIZE + 1];
        for (int i = 0; i < values.count(); i++) {
            needing[BitPacking.widthOf(values.at(i) - base)]++;
        }
        int full = values.width();
        Frame best = new Frame(base, full, 0, Long.MAX_VALUE);
        int exceptions = values.count();
        for (int width = 0; width < full; width++) {
            exceptions -= needing[width];
            // High parts are mostly small, and are patched in turn.
            long bits = (long) values.count() * width + (long) exceptions * (POSITION_BITS + (full - width + 1) / 2);
            if (bits < best.bits && exceptions <= values.count() / 2) {
                best = new Frame(base, width, exceptions, bits);
            }
        }
        return best;
    }

    /** Returns where most values start, so that outliers below them become exceptions too. */
    private static long denseBase(Longs values) {
        int size = Math.min(SAMPLE, values.count());
        long[] sample = new long[size];
        for (int i = 0; i < size; i++) {
            sample[i] = values.at(i * values.count() / size);
        }
        Arrays.sort(sample);
        long low = sample[size / 8];
        long spread = sample[size / 2] - low;
        long base = low - spread / 2;
        if (spread < 0 || base > low) {
            return low;
        }
        long least = low;
        for (int i = 0; i < values.count(); i++) {
            long value = values.at(i);
            least = value >= base && value < least ? value : least;
        }
        return least;
    }

    @Override
    public void decode(ByteReader in, int count, long[] out, LongDecoder decoder) {
        int width = widthAt(in);
        LOW_BITS.decode(in, count, out, decoder);
        int exceptions = in.readCount(count);
        long[] gaps = decoder.decodeBorrowed(in, exceptions);
        long[] highs = decoder.decodeBorrowed(in, exceptions);
        int row = -1;
        long gapBits = 0;
        for (int i = 0; i < exceptions; i++) {
            gapBits |= gaps[i];
            row += (int) gaps[i] + 1;
            out[row] += highs[i] << width;
        }
        MalformedException.check(gapBits >>> Zones.ZONE_SHIFT == 0 && row < count, "an exception is out of place");
        decoder.giveBack(2);
    }

    @Override
    public void gather(ByteReader in, int count, int[] rows, int picks, long[] out, LongDecoder decoder) {
        if (picks > count / 16) {
            LongEncoding.super.gather(in, count, rows, picks, out, decoder);
            return;
        }
        int width = widthAt(in);
        LOW_BITS.gather(in, count, rows, picks, out, decoder);
        int exceptions = in.readCount(count);
        long[] gaps = decoder.decodeBorrowed(in, exceptions);
        long[] highs = decoder.decodeBorrowed(in, exceptions);
        for (int i = 0, row = -1, pick = 0; i < exceptions && pick < picks; i++) {
            row += (int) gaps[i] + 1;
            while (pick < picks && rows[pick] < row) {
                pick++;
            }
            if (pick < picks && rows[pick] == row) {
                out[pick] += highs[i] << width;
            }
        }
        decoder.giveBack(2);
    }

    private static int widthAt(ByteReader in) {
        ByteReader header = in.duplicate();
        header.readSigned();
        return BitPacking.readWidth(header);
    }
}
