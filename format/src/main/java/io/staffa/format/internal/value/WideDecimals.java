package io.staffa.format.internal.value;

import io.staffa.format.internal.bytes.Bytes;
import java.math.BigInteger;
import java.util.Arrays;

/** Decimals of over 18 digits, as 16 big-endian bytes with the sign bit flipped, which sort as the numbers do. */
public final class WideDecimals {
    public static final int BYTES = 16;

    private WideDecimals() {}

    public static byte[] encode(BigInteger unscaled) {
        byte[] bytes = new byte[BYTES];
        put(bytes, 0, unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
        return bytes;
    }

    public static BigInteger decode(byte[] data, int start) {
        byte[] bytes = Arrays.copyOfRange(data, start, start + BYTES);
        bytes[0] ^= Byte.MIN_VALUE;
        return new BigInteger(bytes);
    }

    /** Stores the two's complement number with these upper and lower 64 bits. */
    public static void put(byte[] data, int start, long high, long low) {
        Bytes.putLong(data, start, Long.reverseBytes(high ^ Long.MIN_VALUE));
        Bytes.putLong(data, start + Long.BYTES, Long.reverseBytes(low));
    }

    public static long high(byte[] data, int start) {
        return Long.reverseBytes(Bytes.longAt(data, start)) ^ Long.MIN_VALUE;
    }

    public static long low(byte[] data, int start) {
        return Long.reverseBytes(Bytes.longAt(data, start + Long.BYTES));
    }
}
