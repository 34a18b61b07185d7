package io.staffa.reader.internal.aggregate;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import java.util.Arrays;

/** A count for each group. It takes no memory while they are all 0. */
final class Tally {
    private static final long[] ZEROS = {};

    private long[] counts = ZEROS;
    private int capacity;

    void growTo(int groups) {
        capacity = groups;
    }

    long of(int group) {
        return group < counts.length ? counts[group] : 0;
    }

    /** Returns the counts, to be added to. */
    long[] counts() {
        if (counts.length < capacity) {
            counts = Arrays.copyOf(counts, capacity);
        }
        return counts;
    }

    void add(int group, long amount) {
        if (amount != 0) {
            counts()[group] += amount;
        }
    }

    /** Adds each row of a vector to the group at its position. */
    void addEach(int[] groups, ColumnVector amounts) {
        long[] values = ((LongVector) amounts).values();
        for (int row = 0; row < amounts.size(); row++) {
            add(groups[row], values[row]);
        }
    }

    LongVector gather(int[] groups, int count) {
        LongVector out = new LongVector(DataType.BIGINT);
        out.grow(count);
        long[] values = out.values();
        for (int i = 0; counts.length > 0 && i < count; i++) {
            values[i] = of(groups[i]);
        }
        return out;
    }

    long sizeInBytes() {
        return (long) Long.BYTES * counts.length;
    }
}
