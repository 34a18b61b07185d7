package io.staffa.format.internal.filter;

import java.util.Arrays;

/** Ascending, separate, inclusive ranges of longs. */
public final class LongRanges {
    private long[] lows = new long[1];
    private long[] highs = new long[1];
    private int size;

    /** Adds a range above the others, unless it is empty. */
    public void add(long low, long high) {
        if (low > high) {
            return;
        }
        if (size > 0 && highs[size - 1] == low - 1) {
            highs[size - 1] = high;
            return;
        }
        if (size == lows.length) {
            lows = Arrays.copyOf(lows, 2 * size);
            highs = Arrays.copyOf(highs, 2 * size);
        }
        lows[size] = low;
        highs[size++] = high;
    }

    public int size() {
        return size;
    }

    public long low(int range) {
        return lows[range];
    }

    public long high(int range) {
        return highs[range];
    }

    /** Returns how many longs the ranges hold, given that they are positions. */
    public long total() {
        long total = 0;
        for (int range = 0; range < size; range++) {
            total += highs[range] - lows[range] + 1;
        }
        return total;
    }

    /** Returns the first range that does not end below a value, or the number of ranges. */
    public int firstNotBelow(long value) {
        int found = Arrays.binarySearch(highs, 0, size, value);
        return found >= 0 ? found : ~found;
    }

    public boolean contains(long value) {
        return size > 0 && value >= lows[0] && value <= highs[size - 1] && lows[firstNotBelow(value)] <= value;
    }
}
