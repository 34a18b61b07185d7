package io.staffa.convert.internal.importing.text;

import io.staffa.format.internal.bytes.Bytes;

/** Tests eight bytes at once. A result has the high bit of the first byte that passes, and perhaps of later ones. */
public final class ByteSearch {
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final long ONES = 0x0101010101010101L;

    private ByteSearch() {}

    /** Returns a byte eight times. */
    public static long repeated(int value) {
        return ONES * (value & 0xff);
    }

    /** Returns up to eight bytes from {@code at}, with spaces in place of those from {@code end} on. */
    public static long padded(byte[] text, int at, int end) {
        int length = end - at;
        return length >= Long.BYTES
                ? Bytes.longAt(text, at)
                : Bytes.wordAt(text, at, length) | repeated(' ') << (length * Byte.SIZE);
    }

    /** Finds the bytes under a bound of at most 128. Subtracting borrows their high bits. */
    public static long below(long bytes, int bound) {
        return (bytes - repeated(bound)) & ~bytes & HIGH_BITS;
    }

    /** Finds a byte, which is given {@link #repeated}. */
    public static long equal(long bytes, long wanted) {
        return below(bytes ^ wanted, 1);
    }

    /** Returns the position of the first byte in a result. */
    public static int first(long found) {
        return Long.numberOfTrailingZeros(found) >>> 3;
    }
}
