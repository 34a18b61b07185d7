package io.staffa.format.internal.encoding;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.MalformedException;
import java.util.ArrayList;
import java.util.List;

/** Decodes sequences of at most a zone of longs, and lends encodings their scratch arrays. Not thread-safe. */
public final class LongDecoder {
    private static final int MAX_DEPTH = 8;

    private final List<long[]> scratch = new ArrayList<>();
    private int lent;
    private int depth;
    private int[] ints = {};

    public void decode(ByteReader in, int count, long[] out) {
        enter(in).decode(in, count, out, this);
        depth--;
    }

    /** See {@link LongEncoding#decodeScaled}. */
    public void decodeScaled(ByteReader in, int count, long base, long scale, long[] out) {
        enter(in).decodeScaled(in, count, base, scale, out, this);
        depth--;
    }

    /** See {@link LongEncoding#gather}. */
    public void gather(ByteReader in, int count, int[] rows, int picks, long[] out) {
        enter(in).gather(in, count, rows, picks, out, this);
        depth--;
    }

    /** See {@link LongEncoding#reject}. */
    public void reject(ByteReader in, int count, long low, long high, int[] mask) {
        enter(in).reject(in, count, low, high, mask, this);
        depth--;
    }

    /** Decodes into a borrowed array, which the caller gives back. */
    public long[] decodeBorrowed(ByteReader in, int count) {
        long[] values = borrow();
        decode(in, count, values);
        return values;
    }

    /** Lends an array of a zone's length. Arrays are given back in the reverse order. */
    public long[] borrow() {
        if (lent == scratch.size()) {
            scratch.add(new long[ZONE_ROWS]);
        }
        return scratch.get(lent++);
    }

    public void giveBack(int arrays) {
        lent -= arrays;
    }

    /** Returns an array of at least this length, which is the caller's until it next calls this decoder. */
    public int[] ints(int length) {
        if (ints.length < length) {
            ints = new int[Math.max(length, 2 * ints.length)];
        }
        return ints;
    }

    /** Takes back what a failed decode left on loan. */
    public void reset() {
        lent = 0;
        depth = 0;
    }

    private LongEncoding enter(ByteReader in) {
        MalformedException.check(++depth <= MAX_DEPTH, "encodings nest too deeply");
        return Encodings.read(in, Encodings.FOR_LONGS);
    }
}
