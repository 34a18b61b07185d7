package io.staffa.format.internal.encoding;

import io.staffa.format.internal.encoding.packed.BitPacking;

/** Values to encode, with their least and greatest. */
public record Longs(long[] values, int from, int count, long min, long max) {
    public static Longs of(long[] values, int from, int count) {
        long min = count == 0 ? 0 : values[from];
        long max = min;
        for (int i = from; i < from + count; i++) {
            long value = values[i];
            min = value < min ? value : min;
            max = value > max ? value : max;
        }
        return new Longs(values, from, count, min, max);
    }

    public long at(int index) {
        return values[from + index];
    }

    /** Returns the bits that any value's distance from the least needs. */
    public int width() {
        return BitPacking.widthOf(max - min);
    }
}
