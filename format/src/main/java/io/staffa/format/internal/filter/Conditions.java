package io.staffa.format.internal.filter;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.GeometryVector;
import java.util.List;

/** The two settled conditions, and the test of a single row. */
public final class Conditions {
    public static final Condition TRUE = new Condition.All(-1, List.of());
    public static final Condition FALSE = new Condition.Any(-1, List.of());

    private Conditions() {}

    /** Returns whether the one row of a batch meets a condition. */
    public static boolean matches(Condition condition, Batch row) {
        if (condition instanceof Condition.InSet test) {
            ColumnVector value = row.column(test.column());
            return value.isNull(0) ? test.nullMatches() : test.set().contains(value, 0);
        }
        if (condition instanceof Condition.Matches test) {
            return !row.column(test.column()).isNull(0) && RowTests.matches(test, row.bytes(test.column()), 0);
        }
        if (condition instanceof Condition.InRegion test) {
            return SpatialTests.matches(test, (GeometryVector) row.column(test.column()), 0);
        }
        if (condition instanceof Condition.Compares test) {
            int[] mask = {0};
            ColumnPairs.reject(row.column(test.left()), row.column(test.right()), test.outcomes(), mask);
            return mask[0] >= 0;
        }
        return condition instanceof Condition.Any any
                ? any.terms().stream().anyMatch(term -> matches(term, row))
                : condition.conjuncts().stream().allMatch(term -> matches(term, row));
    }
}
