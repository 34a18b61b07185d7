package io.staffa.format.internal.order;

import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Where a cut falls: after the rows with a lesser key, and after so many of those with this key. It is found in a few
 * passes over the keys and in fixed memory, so they need not fit in it.
 */
public record Pivot(long key, long ties) {
    private static final int DIGIT_BITS = 11;
    private static final int FEW = 256;

    /** Takes a stretch of keys. */
    public interface Visitor {
        void visit(long[] keys, int from, int to);
    }

    /** Finds the key that has so many rows before it. Each use of the source must visit every key of the axis. */
    public static Pivot at(long rank, Consumer<Visitor> source, AxisBounds extent, int axis) {
        boolean anyFinite = extent.low(axis) <= extent.high(axis);
        long low = anyFinite ? extent.low(axis) : 0;
        long high = anyFinite ? extent.high(axis) : 0;
        while (true) {
            int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(high - low) - DIGIT_BITS);
            long[] counts = histogram(source, low, high, shift);
            int slot = 0;
            long left = rank;
            while (slot < counts.length && left >= counts[slot]) {
                left -= counts[slot++];
            }
            if (slot == 0 || slot == counts.length) {
                return new Pivot(slot == 0 ? Axes.FIRST : Axes.LAST, left);
            }
            low += (slot - 1L) << shift;
            high = slot == counts.length - 1 ? high : low + (1L << shift) - 1;
            if (low == high) {
                return new Pivot(low, left);
            }
            if (counts[slot] <= FEW) {
                return amongFew(source, low, high, (int) counts[slot], (int) left);
            }
        }
    }

    /** Counts the keys below a range, and then those in each step of it. */
    private static long[] histogram(Consumer<Visitor> source, long low, long high, int shift) {
        long[] counts = new long[(int) ((high - low) >>> shift) + 2];
        long span = high - low + Long.MIN_VALUE;
        source.accept((keys, from, to) -> {
            long below = 0;
            for (int row = from; row < to; row++) {
                long offset = keys[row] - low;
                below += isLess(keys[row], low);
                if (offset + Long.MIN_VALUE <= span) {
                    counts[(int) (offset >>> shift) + 1]++;
                }
            }
            counts[0] += below;
        });
        return counts;
    }

    /** Returns 1 or 0 without a branch, which near a median would be guessed wrong half the time. */
    static int isLess(long left, long right) {
        long difference = left - right;
        return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >>> 63);
    }

    private static Pivot amongFew(Consumer<Visitor> source, long low, long high, int count, int rank) {
        long[] few = new long[count];
        int[] found = {0};
        long span = high - low + Long.MIN_VALUE;
        source.accept((keys, from, to) -> {
            for (int row = from; row < to; row++) {
                if (keys[row] - low + Long.MIN_VALUE <= span) {
                    few[found[0]++] = keys[row];
                }
            }
        });
        Arrays.sort(few);
        int first = rank;
        while (first > 0 && few[first - 1] == few[rank]) {
            first--;
        }
        return new Pivot(few[rank], rank - first);
    }
}
