package io.staffa.reader.internal.aggregate;

import static java.util.Objects.requireNonNull;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.internal.stats.Sums;
import io.staffa.reader.Aggregate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Sums and means of floats. A sum is exact until it is given, and so the same in any order of adding. Two doubles
 * nearly always hold it; a value that they could not take without rounding goes to a {@link WideSum}.
 */
final class FloatSums implements Accumulator {
    private final boolean mean;
    private final Counts counts = new Counts();

    /** For each group, its sum as it rounds, and then what that lacks. */
    private double[] pairs = {};

    private final Map<Integer, WideSum> rests = new HashMap<>();

    FloatSums(Aggregate.Function function) {
        this.mean = function == Aggregate.Function.AVG;
    }

    @Override
    public void growTo(int groups) {
        counts.growTo(groups);
        pairs = Arrays.copyOf(pairs, 2 * groups);
    }

    /** A stored sum that is not finite may have overflowed, unless a NaN, which is the greatest value, explains it. */
    @Override
    public boolean knows(int group, Summary unit) {
        Sums stored = unit.sums();
        return counts.knows(group, unit)
                && (unit.isAllNull()
                        || (unit.whole()
                                && stored != null
                                && (Double.isFinite(stored.floating(unit.unit()))
                                        || Double.isNaN(
                                                ((LongVector) unit.statistics().maxes()).doubleAt(unit.unit())))));
    }

    @Override
    public void addSummary(int group, Summary unit) {
        counts.addSummary(group, unit);
        if (!unit.isAllNull()) {
            Sums stored = requireNonNull(unit.sums());
            add(group, Double.longBitsToDouble(stored.highs().longAt(unit.unit())));
            add(group, Double.longBitsToDouble(stored.lows().longAt(unit.unit())));
        }
    }

    @Override
    public boolean usesBounds() {
        return false;
    }

    @Override
    public boolean canRemove(Summary unit, int values) {
        Sums stored = unit.sums();
        if (stored == null || unit.isAllNull()) {
            return false;
        }
        double largest = Math.max(
                Math.abs(((LongVector) unit.statistics().mins()).doubleAt(unit.unit())),
                Math.abs(((LongVector) unit.statistics().maxes()).doubleAt(unit.unit())));
        // A stored sum has only two doubles' digits, so most of it must be left.
        return Double.isFinite(largest) && Math.abs(stored.floating(unit.unit())) >= 2.0 * values * largest;
    }

    @Override
    public void removeAll(int group, ColumnVector values) {
        counts.removeAll(group, values);
        for (int row = 0; row < values.size(); row++) {
            add(group, values.isNull(row) ? 0 : -((LongVector) values).doubleAt(row));
        }
    }

    @Override
    public void addAll(int group, ColumnVector values) {
        counts.addAll(group, values);
        LongVector floats = (LongVector) values;
        // In registers, and checked only at the end, as nearly every zone fits two doubles.
        double high = 0;
        double low = 0;
        double missed = 0;
        for (int row = 0, count = values.size(); row < count; row++) {
            double value = values.isNull(row) ? 0 : floats.doubleAt(row);
            double newHigh = high + value;
            double lost = errorOf(high, value, newHigh);
            double newLow = low + lost;
            missed += Math.abs(errorOf(low, lost, newLow));
            high = newHigh;
            low = newLow;
        }
        if (missed == 0) {
            add(group, high);
            add(group, low);
            return;
        }
        for (int row = 0; row < values.size(); row++) {
            add(group, values.isNull(row) ? 0 : floats.doubleAt(row));
        }
    }

    @Override
    public void addEach(int[] groups, ColumnVector values) {
        counts.addEach(groups, values);
        LongVector floats = (LongVector) values;
        for (int row = 0, count = values.size(); row < count; row++) {
            add(groups[row], values.isNull(row) ? 0 : floats.doubleAt(row));
        }
    }

    private void add(int group, double value) {
        double high = pairs[2 * group];
        double low = pairs[2 * group + 1];
        double newHigh = high + value;
        double lost = errorOf(high, value, newHigh);
        double newLow = low + lost;
        // An overflow, an infinity or a NaN makes this NaN.
        if (errorOf(low, lost, newLow) == 0) {
            pairs[2 * group] = newHigh;
            pairs[2 * group + 1] = newLow;
        } else {
            restOf(group).add(value);
        }
    }

    /** Returns exactly what rounding took from the sum of two doubles. */
    private static double errorOf(double one, double other, double sum) {
        double taken = sum - one;
        return (one - (sum - taken)) + (other - taken);
    }

    private WideSum restOf(int group) {
        return rests.computeIfAbsent(group, key -> new WideSum());
    }

    @Override
    public void writeState(int[] groups, int count, List<ColumnVector> out) {
        counts.writeState(groups, count, out);
        LongVector highs = new LongVector(DataType.DOUBLE);
        LongVector lows = new LongVector(DataType.DOUBLE);
        BytesVector wide = new BytesVector(DataType.BINARY);
        wide.grow(rests.isEmpty() ? count : 0);
        for (int i = 0; i < count; i++) {
            highs.appendDouble(pairs[2 * groups[i]]);
            lows.appendDouble(pairs[2 * groups[i] + 1]);
            if (!rests.isEmpty()) {
                WideSum rest = rests.get(groups[i]);
                wide.append(rest == null ? new byte[0] : rest.toBytes());
            }
        }
        out.addAll(List.of(highs, lows, wide));
    }

    @Override
    public void merge(int[] groups, Iterator<ColumnVector> state) {
        counts.merge(groups, state);
        LongVector highs = (LongVector) state.next();
        LongVector lows = (LongVector) state.next();
        BytesVector wide = (BytesVector) state.next();
        for (int row = 0; row < highs.size(); row++) {
            add(groups[row], highs.doubleAt(row));
            add(groups[row], lows.doubleAt(row));
            if (wide.lengths()[row] > 0) {
                restOf(groups[row]).add(wide.bytesAt(row));
            }
        }
    }

    @Override
    public void appendResults(int[] groups, int count, Tally rows, ColumnVector out) {
        for (int i = 0; i < count; i++) {
            int group = groups[i];
            long values = counts.valueCount(group, rows);
            long divisor = mean ? values : 1;
            double sum = pairs[2 * group] + pairs[2 * group + 1];
            if (values == 0) {
                out.appendNull();
            } else if (Double.isFinite(sum) && (rests.isEmpty() || !rests.containsKey(group))) {
                ((LongVector) out).appendDouble(sum / (double) divisor);
            } else {
                ((LongVector) out).appendDouble(restOf(group).over(divisor, pairs[2 * group], pairs[2 * group + 1]));
            }
        }
    }

    @Override
    public long sizeInBytes() {
        return counts.sizeInBytes() + (long) Double.BYTES * pairs.length + (long) WideSum.BYTES * rests.size();
    }
}
