package io.staffa.format.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads part of an array, which must go on for {@link Bytes#PADDING} bytes after it. Never reads past its limit. */
public final class ByteReader {
    private byte[] bytes;
    private int position;
    private int limit;

    public ByteReader(byte[] bytes, int position, int limit) {
        this.bytes = bytes;
        this.position = position;
        this.limit = limit;
    }

    public ByteReader reset(byte[] bytes, int position, int limit) {
        this.bytes = bytes;
        this.position = position;
        this.limit = limit;
        return this;
    }

    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return limit - position;
    }

    public ByteReader duplicate() {
        return new ByteReader(bytes, position, limit);
    }

    /** Passes over {@code length} bytes and returns their start. */
    public int take(long length) {
        MalformedException.check(length >= 0 && length <= limit - position, "the data ends early");
        int start = position;
        position += (int) length;
        return start;
    }

    public int readByte() {
        return bytes[take(1)] & 0xFF;
    }

    public long readLong() {
        return Bytes.longAt(bytes, take(Long.BYTES));
    }

    public long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new MalformedException("a number is too long");
    }

    /** Reads a varint from 0 to {@code max}. */
    public int readCount(int max) {
        long count = readVarint();
        MalformedException.check(count >= 0 && count <= max, "a count is out of range");
        return (int) count;
    }

    /** Reads the length of a list whose items take at least a byte each. */
    public int readLength() {
        return readCount(remaining());
    }

    public long readSigned() {
        long zigzag = readVarint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    public ByteReader readSized() {
        int start = take(readVarint());
        return new ByteReader(bytes, start, position);
    }

    public String readString() {
        int start = take(readVarint());
        return new String(bytes, start, position - start, UTF_8);
    }
}
