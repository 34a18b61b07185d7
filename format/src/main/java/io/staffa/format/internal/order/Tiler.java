package io.staffa.format.internal.order;

import io.staffa.format.internal.sort.RadixSort;
import java.util.Arrays;

/** Puts a tile's rows in order, in memory. Every step is stable, so equal rows keep their order. */
public final class Tiler {
    private final long[][] keys;
    private final int[] order;
    private final int[] targets;
    private final long[] spare;

    private Tiler(long[][] keys) {
        this.keys = keys;
        this.order = RadixSort.identity(keys[0].length);
        this.targets = new int[order.length];
        this.spare = new long[order.length];
    }

    /** Returns the rows' positions in order, and moves the keys into that order. */
    public static int[] sort(Tile tile, long[][] keys) {
        Tiler tiler = new Tiler(keys);
        tiler.sort(tile, 0);
        return tiler.order;
    }

    private void sort(Tile tile, int from) {
        int to = from + (int) tile.rows();
        if (tile.isLeaf()) {
            int placed = (int) Arrays.stream(keys[0], from, to)
                    .filter(key -> key != Axes.LAST)
                    .count();
            if (placed < tile.rows()) {
                split(keys[0], new Pivot(Axes.LAST, 0), from, from + placed, to);
            }
            return;
        }
        AxisBounds extent = AxisBounds.of(keys, from, to);
        Tile.Cut cut = tile.cut(extent);
        long[] along = keys[cut.axis()];
        int middle = from + (int) cut.first().rows();
        Pivot pivot = Pivot.at(cut.first().rows(), visitor -> visitor.visit(along, from, to), extent, cut.axis());
        split(along, pivot, from, middle, to);
        sort(cut.first(), from);
        sort(cut.second(), middle);
    }

    private void split(long[] along, Pivot pivot, int from, int middle, int to) {
        long ties = pivot.ties();
        long bound = pivot.key();
        for (int row = from, first = from, second = middle; row < to; row++) {
            int before = Pivot.isLess(along[row], bound);
            if (along[row] == bound && ties-- > 0) {
                before = 1;
            }
            targets[row] = second + ((first - second) & -before);
            first += before;
            second += 1 - before;
        }
        for (long[] values : keys) {
            System.arraycopy(values, from, spare, from, to - from);
            for (int row = from; row < to; row++) {
                values[targets[row]] = spare[row];
            }
        }
        for (int row = from; row < to; row++) {
            spare[targets[row]] = order[row];
        }
        for (int row = from; row < to; row++) {
            order[row] = (int) spare[row];
        }
    }
}
