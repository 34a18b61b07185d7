package io.staffa.format.internal.bytes;

import io.staffa.format.internal.value.StoredValues;
import java.util.Arrays;

/** A growing buffer, always followed by {@link Bytes#PADDING}. */
public final class ByteWriter {
    /** A larger buffer grows in smaller steps, as the heap must hold the old array and the new at once. */
    private static final int MOST_DOUBLED_BYTES = 8 << 20;

    private byte[] bytes = new byte[64];
    private int size;

    public static int varintSize(long value) {
        return (70 - Long.numberOfLeadingZeros(value | 1)) / 7;
    }

    public static int signedSize(long value) {
        return varintSize(zigzag(value));
    }

    public static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }

    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    /** Adds {@code length} bytes for the caller to fill, and returns their start. */
    public int allocate(int length) {
        int start = size;
        reserve(length);
        size = start + length;
        return start;
    }

    /** Makes room for {@code length} more bytes. */
    public void reserve(int length) {
        if (length > bytes.length - Bytes.PADDING - size) {
            grow((long) size + length + Bytes.PADDING);
        }
    }

    private void grow(long needed) {
        long step = Math.min(bytes.length, Math.max(MOST_DOUBLED_BYTES, bytes.length / 8));
        bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.max(needed, Math.min(bytes.length + step, 1 << 30))));
    }

    public void writeByte(int value) {
        int at = allocate(1);
        bytes[at] = (byte) value;
    }

    public void writeInt(int value) {
        int at = allocate(Integer.BYTES);
        Bytes.putInt(bytes, at, value);
    }

    public void writeLong(long value) {
        int at = allocate(Long.BYTES);
        Bytes.putLong(bytes, at, value);
    }

    /** Writes an unsigned LEB128 number. */
    public void writeVarint(long value) {
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            writeByte((int) rest | 0x80);
        }
        writeByte((int) rest);
    }

    public void writeSigned(long value) {
        writeVarint(zigzag(value));
    }

    public void writeBytes(byte[] source, int from, int length) {
        int at = allocate(length);
        System.arraycopy(source, from, bytes, at, length);
    }

    public void writeBytes(ByteWriter source) {
        writeBytes(source.bytes, 0, source.size);
    }

    public void writeSized(ByteWriter source) {
        writeVarint(source.size);
        writeBytes(source);
    }

    public void writeString(String text) {
        byte[] utf8 = StoredValues.utf8(text);
        writeVarint(utf8.length);
        writeBytes(utf8, 0, utf8.length);
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    public ByteReader reader() {
        return new ByteReader(bytes, 0, size);
    }
}
