package io.staffa.reader.internal.filter;

import static java.util.Objects.requireNonNull;

import io.staffa.format.ColumnVector;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.value.StoredValues;
import java.math.BigDecimal;

/** Compares two columns row by row. A decimal beside a float counts as that type's nearest float, as a literal does. */
final class ColumnPairs {
    private ColumnPairs() {}

    static void reject(ColumnVector left, ColumnVector right, int outcomes, int[] mask) {
        boolean sameType = left.type().equals(right.type());
        for (int row = 0; row < left.size(); row++) {
            int outcome;
            if (left.isNull(row) || right.isNull(row)) {
                outcome = left.isNull(row) == right.isNull(row)
                        ? Condition.Compares.BOTH_NULL
                        : Condition.Compares.ONE_NULL;
            } else {
                outcome = 1
                        << (1
                                + Integer.signum(
                                        sameType
                                                ? left.compare(row, right, row)
                                                : compareAcrossTypes(left, right, row)));
            }
            mask[row] |= (outcomes & outcome) - 1;
        }
    }

    private static int compareAcrossTypes(ColumnVector left, ColumnVector right, int row) {
        Object a = requireNonNull(left.value(row));
        Object b = requireNonNull(right.value(row));
        if (!(a instanceof Number x && b instanceof Number y)) {
            return requireNonNull(StoredValues.onTimeLine(a)).compareTo(requireNonNull(StoredValues.onTimeLine(b)));
        }
        boolean floatOnLeft = a instanceof Double || (a instanceof Float && !(b instanceof Double));
        if (floatOnLeft || b instanceof Double || b instanceof Float) {
            return floatOnLeft ? compareFloat(x, y) : -compareFloat(y, x);
        }
        return StoredValues.exact(x).compareTo(StoredValues.exact(y));
    }

    private static int compareFloat(Number floating, Number other) {
        double value = floating.doubleValue();
        if (StoredValues.isPrimitiveInteger(other) && Double.isFinite(value)) {
            return new BigDecimal(value).compareTo(StoredValues.exact(other));
        }
        // Adding zero turns -0.0 into 0.0.
        return Double.compare(
                value + 0.0, (floating instanceof Float ? other.floatValue() : other.doubleValue()) + 0.0);
    }
}
