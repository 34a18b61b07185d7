package io.staffa.format.internal.encoding;

import io.staffa.format.internal.bytes.ByteReader;
import org.jspecify.annotations.Nullable;

/** An encoding of longs. It may hold nested sequences, each encoded in turn. Stateless. */
public interface LongEncoding {
    /** Returns the name that {@code inspect} shows. */
    String name();

    /** Returns how this would encode values that are not all equal, or null if it does not suit them. */
    @Nullable
    Proposal propose(Longs values, LongEncoder encoder);

    /** Decodes {@code count} values to the start of {@code out}, and leaves {@code in} after them. */
    void decode(ByteReader in, int count, long[] out, LongDecoder decoder);

    /** Decodes each value times {@code scale}, plus {@code base}. */
    default void decodeScaled(ByteReader in, int count, long base, long scale, long[] out, LongDecoder decoder) {
        decode(in, count, out, decoder);
        scale(out, count, base, scale);
    }

    /** Decodes only the {@code picks} values at the ascending positions {@code rows}. */
    default void gather(ByteReader in, int count, int[] rows, int picks, long[] out, LongDecoder decoder) {
        long[] all = decoder.borrow();
        decode(in, count, all, decoder);
        for (int i = 0; i < picks; i++) {
            out[i] = all[rows[i]];
        }
        decoder.giveBack(1);
    }

    /** Sets the sign bit of {@code mask[i]} wherever value i is outside an inclusive range, and leaves {@code in} after them. */
    default void reject(ByteReader in, int count, long low, long high, int[] mask, LongDecoder decoder) {
        long[] all = decoder.borrow();
        decode(in, count, all, decoder);
        Masks.rejectOutside(all, count, low, high, mask);
        decoder.giveBack(1);
    }

    static void scale(long[] values, int count, long base, long scale) {
        for (int i = 0; i < count; i++) {
            values[i] = base + values[i] * scale;
        }
    }
}
