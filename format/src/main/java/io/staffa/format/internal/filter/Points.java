package io.staffa.format.internal.filter;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.value.FloatCodes;
import io.staffa.format.internal.value.StoredValues;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lists the values of a set, for indexes that can only look values up one by one. */
public final class Points {
    private static final int LONGEST_RANGE = 1024;
    private static final int MOST_POINTS = 1 << 20;

    private Points() {}

    /** Returns the set's values, or null if it has a range that is too long to list. */
    public static @Nullable ColumnVector of(ValueSet set, DataType type) {
        ColumnVector points = ColumnVector.of(type);
        boolean listed =
                points instanceof BytesVector bytes ? listBytes(set, bytes) : listLongs(set, (LongVector) points);
        return listed ? points : null;
    }

    /** Returns the only values, NULL among them, that a column can have where a condition holds, or null if many. */
    public static @Nullable ColumnVector allowedBy(Condition condition, Schema schema, int column) {
        for (Condition term : condition.conjuncts()) {
            if (term instanceof Condition.InSet test && test.column() == column) {
                ColumnVector points = of(test.set(), schema.field(column).type());
                if (points != null && test.nullMatches()) {
                    points.appendNull();
                }
                return points;
            }
        }
        return null;
    }

    /** Returns how many values {@link #of} lists. */
    public static int count(ValueSet set, DataType type) {
        ColumnVector points = of(set, type);
        return points == null ? 0 : points.size();
    }

    private static boolean listLongs(ValueSet set, LongVector points) {
        TypeKind kind = points.type().kind();
        // One NaN stands for all.
        long max =
                kind.isFloating() ? FloatCodes.of(kind, Double.POSITIVE_INFINITY) + 1 : StoredValues.max(points.type());
        LongRanges ranges = set.within(StoredValues.min(points.type()), max);
        for (int range = 0; range < ranges.size(); range++) {
            long span = ranges.high(range) - ranges.low(range);
            if (span < 0 || span >= LONGEST_RANGE || points.size() > MOST_POINTS) {
                return false;
            }
            for (int i = 0; i <= span; i++) {
                points.appendLong(ranges.low(range) + i);
            }
        }
        return true;
    }

    /** A range of byte strings is finite only if its end is its start followed by zeros. */
    private static boolean listBytes(ValueSet set, BytesVector points) {
        for (int range = 0; range < set.rangeCount(); range++) {
            byte[] low = Objects.requireNonNullElse(set.low(range).bytes(), new byte[0]);
            byte[] high = set.high(range).bytes();
            if (high == null
                    || high.length - low.length > LONGEST_RANGE
                    || high.length <= low.length
                    || !Arrays.equals(high, Arrays.copyOf(low, high.length))) {
                return false;
            }
            for (int length = low.length; length < high.length; length++) {
                points.appendBytes(high, 0, length);
            }
        }
        return true;
    }
}
