package io.staffa.format.internal.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Unaligned little-endian access to byte arrays. */
public final class Bytes {
    /** Spare bytes after a buffer's content, so that a word may be loaded or stored at its last byte. */
    public static final int PADDING = 16;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    public static long longAt(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void putLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    public static int intAt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static void putInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** Returns the first {@code length} bytes at {@code at}, at most 8, as a word with zeros above them. */
    public static long wordAt(byte[] bytes, int at, int length) {
        if (at <= bytes.length - Long.BYTES) {
            long word = longAt(bytes, at);
            return length >= Long.BYTES ? word : word & ((1L << (length << 3)) - 1);
        }
        long word = 0;
        for (int i = Math.min(length, Long.BYTES) - 1; i >= 0; i--) {
            word = (word << 8) | (bytes[at + i] & 0xFF);
        }
        return word;
    }

    /** Copies to an array that has {@link #PADDING} to spare. For a short value, two words cost less than a call. */
    public static void copy(byte[] source, int from, byte[] target, int at, int length) {
        if (length <= PADDING && from <= source.length - PADDING) {
            putLong(target, at, longAt(source, from));
            putLong(target, at + Long.BYTES, longAt(source, from + Long.BYTES));
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }

    /** Returns whether so many bytes are the same in two places. For a short value, words cost less than a call. */
    public static boolean equal(byte[] a, int aFrom, byte[] b, int bFrom, int length) {
        if (length < Long.BYTES) {
            return wordAt(a, aFrom, length) == wordAt(b, bFrom, length);
        }
        int last = length - Long.BYTES;
        long differences = longAt(a, aFrom + last) ^ longAt(b, bFrom + last);
        for (int at = 0; at < last && differences == 0; at += Long.BYTES) {
            differences = longAt(a, aFrom + at) ^ longAt(b, bFrom + at);
        }
        return differences == 0;
    }

    /** Returns how many leading bytes two byte strings share. */
    public static int commonPrefix(byte[] a, int aFrom, int aLength, byte[] b, int bFrom, int bLength) {
        int mismatch = Arrays.mismatch(a, aFrom, aFrom + aLength, b, bFrom, bFrom + bLength);
        return mismatch < 0 ? aLength : mismatch;
    }
}
