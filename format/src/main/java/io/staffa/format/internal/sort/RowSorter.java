package io.staffa.format.internal.sort;

import static java.util.Objects.requireNonNull;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.encoding.packed.BitPacking;
import io.staffa.format.internal.value.FloatCodes;
import java.util.Arrays;

/**
 * Sorts by a multidimensional key. Each column becomes a small unsigned rank, ranks are packed into one word per
 * row, and the words are radix-sorted. A key wider than a word takes one stable pass per word, least significant
 * first.
 */
final class RowSorter {
    private final int count;
    private final int[] order;
    private final long[] keys;
    private int usedBits;

    RowSorter(int count) {
        this.count = count;
        this.order = RadixSort.identity(count);
        this.keys = new long[count];
    }

    void addMoreSignificant(ColumnVector column, boolean descending) {
        LongVector ranks = column instanceof LongVector longs
                ? longs
                : requireNonNull(Ranks.of(column, Integer.MAX_VALUE, new LongVector(DataType.BIGINT)))
                        .ids();
        TypeKind kind = ranks.type().kind();
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < count; row++) {
            if (!ranks.isNull(row)) {
                long rank = FloatCodes.canonical(kind, ranks.longAt(row));
                min = Math.min(min, rank);
                max = Math.max(max, rank);
            }
        }
        if (min < max) {
            int shift = claim(BitPacking.widthOf(max - min));
            for (int i = 0; i < count; i++) {
                if (!ranks.isNull(order[i])) {
                    long rank = FloatCodes.canonical(kind, ranks.longAt(order[i]));
                    keys[i] |= (descending ? max - rank : rank - min) << shift;
                }
            }
        }
        if (ranks.mayHaveNulls()) {
            int shift = claim(1);
            for (int i = 0; i < count; i++) {
                keys[i] |= (ranks.isNull(order[i]) ? 1L : 0L) << shift;
            }
        }
    }

    int[] finish() {
        if (usedBits > 0) {
            RadixSort.sort(keys, order, count);
        }
        return order;
    }

    private int claim(int bits) {
        if (usedBits + bits > Long.SIZE) {
            RadixSort.sort(keys, order, count);
            Arrays.fill(keys, 0);
            usedBits = 0;
        }
        usedBits += bits;
        return usedBits - bits;
    }
}
