package io.staffa.reader.internal.aggregate;

import static java.util.Objects.requireNonNull;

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
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Exact sums and means of integers and decimals. A decimal of 16 bytes is added up as its two halves. */
final class IntegerSums implements Accumulator {
    private static final int FEWEST_FOR_LANES = 128;
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private final Field field;
    private final boolean mean;
    private final Counts counts = new Counts();
    private final Sums sums = new Sums(DataType.BIGINT);

    /** In units of 2^64. */
    private final @Nullable Sums upperSums;

    private @Nullable SumLanes lanes;
    private int laneGroup = -1;
    private boolean lanesAreEmpty = true;

    IntegerSums(Field field, Aggregate.Function function) {
        this.field = field;
        this.mean = function == Aggregate.Function.AVG;
        this.upperSums = field.type().isLongBacked() ? null : new Sums(DataType.BIGINT);
    }

    private List<Sums> parts() {
        return upperSums == null ? List.of(sums) : List.of(sums, upperSums);
    }

    @Override
    public void growTo(int groups) {
        counts.growTo(groups);
        parts().forEach(part -> part.growTo(groups));
    }

    @Override
    public boolean knows(int group, Summary unit) {
        return counts.knows(group, unit) && (unit.isAllNull() || (unit.whole() && unit.sums() != null));
    }

    @Override
    public void addSummary(int group, Summary unit) {
        counts.addSummary(group, unit);
        if (!unit.isAllNull()) {
            sums.add(group, requireNonNull(unit.sums()), unit.unit(), 1);
        }
    }

    @Override
    public boolean usesBounds() {
        return false;
    }

    @Override
    public boolean canRemove(Summary unit, int values) {
        return upperSums == null;
    }

    @Override
    public void removeAll(int group, ColumnVector values) {
        counts.removeAll(group, values);
        Sums removed = new Sums(DataType.BIGINT);
        removed.growTo(1);
        removed.addAll(0, (LongVector) values);
        sums.add(group, removed, 0, -1);
    }

    @Override
    public void addAll(int group, ColumnVector values) {
        counts.addAll(group, values);
        if (upperSums != null) {
            sums.addAll(group, halves((BytesVector) values, false));
            upperSums.addAll(group, halves((BytesVector) values, true));
        } else if (values.size() < FEWEST_FOR_LANES || group != laneGroup) {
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
            if (lanes.isFull()) {
                drainLanes();
            }
        }
    }

    @Override
    public void addEach(int[] groups, ColumnVector values) {
        counts.addEach(groups, values);
        if (upperSums == null) {
            sums.addEach(groups, (LongVector) values);
        } else {
            sums.addEach(groups, halves((BytesVector) values, false));
            upperSums.addEach(groups, halves((BytesVector) values, true));
        }
    }

    /** Both halves are signed, and 0 for NULL. */
    private static LongVector halves(BytesVector decimals, boolean upper) {
        LongVector halves = new LongVector(DataType.BIGINT);
        halves.grow(decimals.size());
        for (int row = 0; row < decimals.size(); row++) {
            if (!decimals.isNull(row)) {
                long low = WideDecimals.low(decimals.data(), decimals.starts()[row]);
                halves.values()[row] =
                        upper ? WideDecimals.high(decimals.data(), decimals.starts()[row]) - (low >> 63) : low;
            }
        }
        return halves;
    }

    @Override
    public void writeState(int[] groups, int count, List<ColumnVector> out) {
        drainLanes();
        counts.writeState(groups, count, out);
        for (Sums part : parts()) {
            for (LongVector words : List.of(part.highs(), part.lows())) {
                LongVector picked = new LongVector(DataType.BIGINT);
                picked.appendRows(words, groups, 0, count);
                out.add(picked);
            }
        }
    }

    @Override
    public void merge(int[] groups, Iterator<ColumnVector> state) {
        counts.merge(groups, state);
        for (Sums part : parts()) {
            Sums other = new Sums(DataType.BIGINT, (LongVector) state.next(), (LongVector) state.next());
            for (int row = 0; row < other.lows().size(); row++) {
                part.add(groups[row], other, row, 1);
            }
        }
    }

    @Override
    public void appendResults(int[] groups, int count, Tally rows, ColumnVector out) {
        drainLanes();
        for (int i = 0; i < count; i++) {
            long values = counts.valueCount(groups[i], rows);
            if (values == 0) {
                out.appendNull();
            } else if (mean) {
                ((LongVector) out).appendDouble(meanOf(groups[i], values));
            } else {
                appendSum(groups[i], (BytesVector) out);
            }
        }
    }

    private double meanOf(int group, long values) {
        long low = sums.lows().longAt(group);
        double divisor = (double) values * Math.pow(10, field.type().scale());
        return upperSums == null
                        && sums.highs().longAt(group) == 0
                        && low > -EXACT_IN_DOUBLE
                        && low < EXACT_IN_DOUBLE
                        && divisor < EXACT_IN_DOUBLE
                ? (double) low / divisor
                : exact(group)
                        .divide(BigDecimal.valueOf(values), MathContext.DECIMAL128)
                        .doubleValue();
    }

    /** No sum of longs has 38 digits. */
    private void appendSum(int group, BytesVector out) {
        if (upperSums == null) {
            long low = sums.lows().longAt(group);
            int start = out.allocate(WideDecimals.BYTES);
            int row = out.grow(1);
            WideDecimals.put(out.data(), start, sums.highs().longAt(group) + (low >> 63), low);
            out.starts()[row] = start;
            out.lengths()[row] = WideDecimals.BYTES;
            return;
        }
        BigDecimal sum = exact(group);
        if (sum.precision() > DataType.MAX_PRECISION) {
            throw new StaffaException(
                    "The sum of column \"" + field.name() + "\" has over 38 digits, and does not fit " + out.type());
        }
        out.append(sum);
    }

    private BigDecimal exact(int group) {
        BigInteger upper =
                upperSums == null ? BigInteger.ZERO : upperSums.unscaled(group).shiftLeft(Long.SIZE);
        return new BigDecimal(sums.unscaled(group).add(upper), field.type().scale());
    }

    @Override
    public long sizeInBytes() {
        return counts.sizeInBytes() + 2L * parts().size() * sums.lows().sizeInBytes();
    }

    private void drainLanes() {
        if (lanes != null && !lanesAreEmpty) {
            lanes.drainTo(sums, laneGroup);
            lanesAreEmpty = true;
        }
    }
}
