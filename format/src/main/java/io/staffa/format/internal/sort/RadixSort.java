package io.staffa.format.internal.sort;

import io.staffa.format.BytesVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.bytes.Bytes;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** Stable sorts that give a permutation. */
public final class RadixSort {
    private static final int DIGIT_BITS = 11;
    private static final int FEW = 48;
    private static final int BYTES_PER_STEP = 7;

    private RadixSort() {}

    public static int[] identity(int count) {
        int[] order = new int[count];
        Arrays.setAll(order, row -> row);
        return order;
    }

    /** Sorts the first {@code count} unsigned keys, and moves {@code order} with them. */
    public static void sort(long[] keys, int[] order, int count) {
        if (count <= FEW) {
            insertionSort(keys, order, count);
            return;
        }
        long varying = 0;
        for (int i = 0; i < count; i++) {
            varying |= keys[i] ^ keys[0];
        }
        int digitBits = count < 1 << DIGIT_BITS ? Byte.SIZE : DIGIT_BITS;
        long[] from = keys;
        long[] to = new long[count];
        int[] fromOrder = order;
        int[] toOrder = new int[count];
        while (varying != 0) {
            int shift = Long.numberOfTrailingZeros(varying);
            pass(from, fromOrder, count, shift, (1 << digitBits) - 1, to, toOrder);
            varying &= ~(((1L << digitBits) - 1) << shift);
            long[] spare = from;
            from = to;
            to = spare;
            int[] spareOrder = fromOrder;
            fromOrder = toOrder;
            toOrder = spareOrder;
        }
        System.arraycopy(from, 0, keys, 0, count);
        System.arraycopy(fromOrder, 0, order, 0, count);
    }

    private static void pass(long[] keys, int[] order, int count, int shift, int mask, long[] toKeys, int[] toOrder) {
        int[] next = new int[mask + 2];
        for (int i = 0; i < count; i++) {
            next[((int) (keys[i] >>> shift) & mask) + 1]++;
        }
        for (int digit = 0; digit < mask; digit++) {
            next[digit + 1] += next[digit];
        }
        for (int i = 0; i < count; i++) {
            int slot = next[(int) (keys[i] >>> shift) & mask]++;
            toKeys[slot] = keys[i];
            toOrder[slot] = order[i];
        }
    }

    private static void insertionSort(long[] keys, int[] order, int count) {
        for (int i = 1; i < count; i++) {
            long key = keys[i];
            int row = order[i];
            int at = i;
            for (; at > 0 && Long.compareUnsigned(keys[at - 1], key) > 0; at--) {
                keys[at] = keys[at - 1];
                order[at] = order[at - 1];
            }
            keys[at] = key;
            order[at] = row;
        }
    }

    /** Returns the rows in order of their stored longs. */
    static int[] orderOf(LongVector values) {
        long[] keys = new long[values.size()];
        Arrays.setAll(keys, row -> values.longAt(row) ^ Long.MIN_VALUE);
        int[] order = identity(keys.length);
        sort(keys, order, keys.length);
        return order;
    }

    private record Tie(int from, int to, int depth) {}

    /** Returns the rows in order of their bytes. It sorts by 7 bytes at a time, then sorts each tie by the next 7. */
    static int[] orderOf(BytesVector values) {
        int[] order = identity(values.size());
        long[] keys = new long[order.length];
        int[] rows = new int[order.length];
        Deque<Tie> ties = new ArrayDeque<>(List.of(new Tie(0, order.length, 0)));
        while (!ties.isEmpty()) {
            Tie tie = ties.pop();
            int count = tie.to - tie.from;
            for (int i = 0; i < count; i++) {
                int row = order[tie.from + i];
                int length = Math.min(BYTES_PER_STEP, values.lengths()[row] - tie.depth);
                rows[i] = row;
                keys[i] = Long.reverseBytes(Bytes.wordAt(values.data(), values.starts()[row] + tie.depth, length))
                        | length;
            }
            sort(keys, rows, count);
            System.arraycopy(rows, 0, order, tie.from, count);
            for (int first = 0, end = 1; first < count; first = end++) {
                while (end < count && keys[end] == keys[first]) {
                    end++;
                }
                if (end - first > 1 && (keys[first] & 0xFF) == BYTES_PER_STEP) {
                    ties.push(new Tie(tie.from + first, tie.from + end, tie.depth + BYTES_PER_STEP));
                }
            }
        }
        return order;
    }
}
