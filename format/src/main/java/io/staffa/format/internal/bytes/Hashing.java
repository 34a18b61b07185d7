package io.staffa.format.internal.bytes;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.value.FloatCodes;

/** The 64-bit hash of values. Indexes store it, so it is part of the format. */
public final class Hashing {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private Hashing() {}

    /** The SplitMix64 step: a bijection that spreads every input bit. */
    public static long ofLong(long value) {
        long mixed = value + GOLDEN;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    public static long ofBytes(byte[] bytes, int from, int length) {
        long hash = length * GOLDEN;
        for (int done = 0; done < length; done += Long.BYTES) {
            hash = ofLong(hash ^ Bytes.wordAt(bytes, from + done, length - done));
        }
        return hash;
    }

    /** Hashes a row that is not NULL. Values that are equal to SQL hash alike. */
    public static long of(ColumnVector values, int row) {
        return values instanceof BytesVector bytes
                ? ofBytes(bytes.data(), bytes.starts()[row], bytes.lengths()[row])
                : ofLong(FloatCodes.canonical(values.type().kind(), ((LongVector) values).longAt(row)));
    }
}
