package io.staffa.format.internal.order;

import java.util.Arrays;

/** The least and greatest finite key on each axis. */
public final class AxisBounds {
    private final long[] lows;
    private final long[] highs;

    public AxisBounds(int axes) {
        lows = new long[axes];
        highs = new long[axes];
        Arrays.fill(lows, Axes.LAST);
        Arrays.fill(highs, Axes.FIRST);
    }

    public static AxisBounds of(long[][] keys, int from, int to) {
        AxisBounds extent = new AxisBounds(keys.length);
        extent.add(keys, from, to);
        return extent;
    }

    public void add(long[][] keys, int from, int to) {
        for (int axis = 0; axis < lows.length; axis++) {
            long[] values = keys[axis];
            long low = lows[axis];
            long high = highs[axis];
            for (int row = from; row < to; row++) {
                long key = values[row];
                if (key < low && key != Axes.FIRST) {
                    low = key;
                }
                if (key > high && key != Axes.LAST) {
                    high = key;
                }
            }
            lows[axis] = low;
            highs[axis] = high;
        }
    }

    public int axes() {
        return lows.length;
    }

    public long low(int axis) {
        return lows[axis];
    }

    public long high(int axis) {
        return highs[axis];
    }

    /** Returns half the length along an axis, which unlike the whole cannot overflow. */
    public double radius(int axis) {
        return lows[axis] >= highs[axis] ? 0 : Axes.coordinateOf(highs[axis]) / 2 - Axes.coordinateOf(lows[axis]) / 2;
    }
}
