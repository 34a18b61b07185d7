package io.staffa.format.internal.value;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Decimals of over 18 digits, as 16 big-endian bytes with the sign bit flipped, which sort as the numbers do. */
public final class WideDecimals {
    public static final int BYTES = 16;

    private WideDecimals() {}

    public static byte[] encode(BigInteger unscaled) {
        return ByteBuffer.allocate(BYTES)
                .putLong(unscaled.shiftRight(Long.SIZE).longValue() ^ Long.MIN_VALUE)
                .putLong(unscaled.longValue())
                .array();
    }

    public static BigInteger decode(byte[] data, int start) {
        byte[] bytes = Arrays.copyOfRange(data, start, start + BYTES);
        bytes[0] ^= Byte.MIN_VALUE;
        return new BigInteger(bytes);
    }
}
