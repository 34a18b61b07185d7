package io.staffa.format.internal.stats;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.bytes.Bytes;

/**
 * The least and greatest of some rows, by stored value, as rows of a vector. Both are negative if every row is
 * NULL. Stored order puts -0.0 below 0.0, so the answer does not depend on which comes first.
 */
public record Extremes(ColumnVector values, int minRow, int maxRow, int nullCount) {
    public static Extremes of(ColumnVector values, int from, int count) {
        if (values instanceof LongVector longs && !values.mayHaveNulls() && count > 0) {
            return ofLongs(longs, from, count);
        }
        int minRow = -1;
        int maxRow = -1;
        int nulls = 0;
        long minHead = 0;
        long maxHead = 0;
        for (int row = from; row < from + count; row++) {
            if (values.isNull(row)) {
                nulls++;
                continue;
            }
            long head = headOf(values, row);
            if (minRow < 0 || (head <= minHead && compareStored(values, row, values, minRow) < 0)) {
                minRow = row;
                minHead = head;
            }
            if (maxRow < 0 || (head >= maxHead && compareStored(values, row, values, maxRow) > 0)) {
                maxRow = row;
                maxHead = head;
            }
        }
        return new Extremes(values, minRow, maxRow, nulls);
    }

    private static Extremes ofLongs(LongVector vector, int from, int count) {
        long[] values = vector.values();
        long min = values[from];
        long max = min;
        int minRow = from;
        int maxRow = from;
        for (int row = from; row < from + count; row++) {
            long value = values[row];
            if (value < min) {
                min = value;
                minRow = row;
            }
            if (value > max) {
                max = value;
                maxRow = row;
            }
        }
        return new Extremes(vector, minRow, maxRow, 0);
    }

    /** Compares two values that are not NULL as they are stored. */
    public static int compareStored(ColumnVector left, int leftRow, ColumnVector right, int rightRow) {
        return left instanceof BytesVector
                ? left.compare(leftRow, right, rightRow)
                : Long.compare(headOf(left, leftRow), headOf(right, rightRow));
    }

    /**
     * Returns a long, or a byte string's first 8 bytes as a long that sorts as they do. It settles most comparisons.
     */
    private static long headOf(ColumnVector values, int row) {
        return values instanceof BytesVector text
                ? Long.reverseBytes(Bytes.wordAt(text.data(), text.starts()[row], text.lengths()[row])) ^ Long.MIN_VALUE
                : ((LongVector) values).longAt(row);
    }

    public boolean isAllNull() {
        return minRow < 0;
    }

    /** Returns the extremes of these rows and other rows of the same vector. */
    public Extremes union(Extremes other) {
        int nulls = nullCount + other.nullCount;
        if (isAllNull() || other.isAllNull()) {
            return new Extremes(values, Math.max(minRow, other.minRow), Math.max(maxRow, other.maxRow), nulls);
        }
        return new Extremes(
                values,
                compareStored(values, other.minRow, values, minRow) < 0 ? other.minRow : minRow,
                compareStored(values, other.maxRow, values, maxRow) > 0 ? other.maxRow : maxRow,
                nulls);
    }
}
