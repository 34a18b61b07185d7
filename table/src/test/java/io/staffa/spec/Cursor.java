package io.staffa.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** "Primitives", read one after another from some bytes. */
final class Cursor {
    private final byte[] bytes;
    private int position;

    Cursor(byte[] bytes) {
        this.bytes = bytes;
    }

    static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalStateException("Breaks the format: " + rule);
        }
    }

    /** Returns some bits, where bit 0 is the least significant of the first byte. */
    static long bits(byte[] bytes, long from, int width) {
        long value = 0;
        for (int bit = 0; bit < width; bit++) {
            long at = from + bit;
            value |= (long) ((bytes[(int) (at / 8)] >> (at % 8)) & 1) << bit;
        }
        return value;
    }

    int u8() {
        return bytes[position++] & 0xFF;
    }

    long u32() {
        return bits(take(4), 0, 32);
    }

    long varint() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = u8();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
    }

    /** Reads a varint that is a count, a position or a length. */
    int count() {
        return Math.toIntExact(varint());
    }

    long signed() {
        long folded = varint();
        return (folded >>> 1) ^ -(folded & 1);
    }

    byte[] take(long length) {
        require(length >= 0 && length <= remaining(), "content lies within its block");
        position += (int) length;
        return Arrays.copyOfRange(bytes, position - (int) length, position);
    }

    byte[] sized() {
        return take(varint());
    }

    String string() {
        return new String(sized(), UTF_8);
    }

    long[] fields(int count, int width) {
        byte[] packed = take(((long) count * width + 7) / 8);
        long[] fields = new long[count];
        Arrays.setAll(fields, index -> bits(packed, (long) index * width, width));
        return fields;
    }

    int remaining() {
        return bytes.length - position;
    }

    void requireEnd() {
        require(remaining() == 0, "no bytes are left over");
    }
}
