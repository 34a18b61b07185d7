package io.staffa.table.internal.query;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.stats.Extremes;
import io.staffa.format.internal.value.StoredValues;
import io.staffa.reader.Aggregate;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** One aggregate of one group, merged from several files' answers. */
final class Partial {
    private long count;
    private BigDecimal sum = BigDecimal.ZERO;
    /** The sum of the infinities and NaNs, which a decimal cannot hold. */
    private double beyond;

    private @Nullable ColumnVector best;

    long count() {
        return count;
    }

    void addCount(long values) {
        count += values;
    }

    void addSum(Number value, long times) {
        if (value instanceof Double number && !Double.isFinite(number)) {
            beyond += number;
        } else {
            sum = sum.add((value instanceof Double number ? new BigDecimal(number) : StoredValues.exact(value))
                    .multiply(BigDecimal.valueOf(times)));
        }
    }

    /** Keeps a value if it is below (-1) or above (1) the best so far. */
    void offer(ColumnVector values, int row, int sign) {
        if (!values.isNull(row)
                && (best == null || sign * Integer.signum(Extremes.compareStored(values, row, best, 0)) > 0)) {
            best = ColumnVector.of(values.type());
            best.appendRange(values, row, 1);
        }
    }

    void merge(Partial other, int sign) {
        count += other.count;
        sum = sum.add(other.sum);
        beyond += other.beyond;
        if (other.best != null) {
            offer(other.best, 0, sign);
        }
    }

    long sizeInBytes() {
        return best == null ? 0 : best.sizeInBytes();
    }

    void appendResult(Aggregate aggregate, ColumnVector out) {
        Aggregate.Function function = aggregate.function();
        if (function == Aggregate.Function.COUNT || function == Aggregate.Function.COUNT_DISTINCT) {
            out.append(count);
        } else if (best != null) {
            out.appendRange(best, 0, 1);
        } else if (count == 0) {
            out.appendNull();
        } else if (beyond != 0) {
            out.append(beyond);
        } else if (function == Aggregate.Function.AVG) {
            out.append(sum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
                    .doubleValue());
        } else if (out.type().kind().isFloating()) {
            out.append(sum.doubleValue());
        } else if (sum.setScale(out.type().scale()).precision() > DataType.MAX_PRECISION) {
            throw new StaffaException("The sum of column \"" + aggregate.column()
                    + "\" has over 38 digits, and does not fit " + out.type());
        } else {
            out.append(sum);
        }
    }
}
