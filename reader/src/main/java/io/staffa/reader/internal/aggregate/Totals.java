package io.staffa.reader.internal.aggregate;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.LongVector;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.stats.Sums;
import io.staffa.format.internal.value.WideDecimals;
import io.staffa.reader.Aggregate;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Sums and means. */
final class Totals implements Accumulator {
    private static final int FEWEST_FOR_LANES = 128;

    private final Field field;
    private final boolean mean;
    private final Counts counts = new Counts();
    private final Sums sums;
    /** The sums of decimals too wide for {@link Sums}. */
    private final List<BigInteger> wideSums = new ArrayList<>();

    private final boolean wide;
    private @Nullable SumLanes lanes;
    private int laneGroup = -1;
    private boolean lanesAreEmpty = true;

    Totals(Field field, Aggregate.Function function) {
        this.field = field;
        this.mean = function == Aggregate.Function.AVG;
        this.sums = Sums.unbounded(field.type());
        this.wide = !Sums.covers(field.type());
    }

    @Override
    public void growTo(int groups) {
        counts.growTo(groups);
        sums.growTo(groups);
        while (wide && wideSums.size() < groups) {
            wideSums.add(BigInteger.ZERO);
        }
    }

    @Override
    public boolean addSummary(int group, Summary unit) {
        if (!unit.statistics().isAllNull(unit.unit())) {
            if (wide || unit.sums() == null || mayHaveOverflowed(unit.sums(), unit)) {
                return false;
            }
            sums.add(group, unit.sums(), unit.unit());
        }
        return counts.addSummary(group, unit);
    }

    @Override
    public void addAll(int group, ColumnVector values) {
        counts.addAll(group, values);
        if (values instanceof BytesVector decimals) {
            addWide(row -> group, decimals);
        } else if (field.type().kind().isFloating() || values.size() < FEWEST_FOR_LANES || group != laneGroup) {
            // Lanes pay only once a group has gone on for more than a zone.
            if (group != laneGroup) {
                drainLanes();
                laneGroup = group;
            }
            sums.addAll(group, (LongVector) values);
        } else {
            lanes = lanes == null ? new SumLanes() : lanes;
            lanes.add(((LongVector) values).values(), values.size());
            lanesAreEmpty = false;
        }
    }

    @Override
    public void addEach(int[] groups, ColumnVector values) {
        counts.addEach(groups, values);
        if (values instanceof BytesVector decimals) {
            addWide(row -> groups[row], decimals);
        } else {
            sums.addEach(groups, (LongVector) values);
        }
    }

    @Override
    public void merge(int group, Accumulator other, int otherGroup) {
        Totals totals = (Totals) other;
        totals.drainLanes();
        counts.merge(group, totals.counts, otherGroup);
        sums.add(group, totals.sums, otherGroup);
        if (wide) {
            addWide(group, totals.wideSums.get(otherGroup));
        }
    }

    @Override
    public void appendResult(int group, long rows, ColumnVector out) {
        drainLanes();
        long count = counts.valueCount(group, rows);
        if (count == 0) {
            out.appendNull();
        } else if (field.type().kind().isFloating()) {
            ((LongVector) out).appendDouble(sums.floatingOver(group, mean ? count : 1));
        } else {
            BigDecimal sum = new BigDecimal(
                    wide ? wideSums.get(group) : sums.unscaled(group),
                    field.type().scale());
            if (!mean && sum.precision() > DataType.MAX_PRECISION) {
                throw new StaffaException("The sum of column \"" + field.name()
                        + "\" has over 38 digits, and does not fit " + out.type());
            }
            out.append(
                    mean
                            ? Double.valueOf(sum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
                                    .doubleValue())
                            : (Object) sum);
        }
    }

    @Override
    public long sizeInBytes() {
        return (wide ? 12 : 3) * counts.sizeInBytes();
    }

    /** NaN is the greatest value, so the bounds tell whether a sum is NaN by right. */
    private boolean mayHaveOverflowed(Sums stored, Summary unit) {
        return field.type().kind().isFloating()
                && !Double.isFinite(stored.floating(unit.unit()))
                && !Double.isNaN(((LongVector) unit.statistics().maxes()).doubleAt(unit.unit()));
    }

    private void addWide(IntUnaryOperator groupOfRow, BytesVector decimals) {
        for (int row = 0; row < decimals.size(); row++) {
            if (!decimals.isNull(row)) {
                addWide(groupOfRow.applyAsInt(row), WideDecimals.decode(decimals.data(), decimals.starts()[row]));
            }
        }
    }

    private void addWide(int group, BigInteger value) {
        wideSums.set(group, wideSums.get(group).add(value));
    }

    private void drainLanes() {
        if (lanes != null && !lanesAreEmpty) {
            lanes.drainTo(sums, laneGroup);
            lanesAreEmpty = true;
        }
    }
}
