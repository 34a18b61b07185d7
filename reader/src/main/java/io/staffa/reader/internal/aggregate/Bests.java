package io.staffa.reader.internal.aggregate;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.internal.stats.Extremes;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.reader.Aggregate;

/** The least or greatest value. */
final class Bests implements Accumulator {
    private final int sign;
    /** One row per group, NULL until the group has a value. */
    private ColumnVector bests;

    private long compactedBytes;

    Bests(DataType type, Aggregate.Function function) {
        this.sign = function == Aggregate.Function.MIN ? -1 : 1;
        this.bests = ColumnVector.of(type);
    }

    @Override
    public void growTo(int groups) {
        while (bests.size() < groups) {
            bests.appendNull();
        }
    }

    @Override
    public boolean addSummary(int group, Summary unit) {
        Statistics statistics = unit.statistics();
        ColumnVector bounds = sign < 0 ? statistics.mins() : statistics.maxes();
        if (sign < 0 ? statistics.isMinExact(unit.unit()) : statistics.isMaxExact(unit.unit())) {
            offer(group, bounds, unit.unit());
            return true;
        }
        return !beats(group, bounds, unit.unit());
    }

    @Override
    public void addAll(int group, ColumnVector values) {
        Extremes extremes = Extremes.of(values, 0, values.size());
        if (!extremes.isAllNull()) {
            offer(group, values, sign < 0 ? extremes.minRow() : extremes.maxRow());
        }
    }

    @Override
    public void addEach(int[] groups, ColumnVector values) {
        for (int row = 0; row < values.size(); row++) {
            offer(groups[row], values, row);
        }
    }

    @Override
    public void merge(int group, Accumulator other, int otherGroup) {
        offer(group, ((Bests) other).bests, otherGroup);
    }

    @Override
    public void appendResult(int group, long rows, ColumnVector out) {
        out.appendRange(bests, group, 1);
    }

    @Override
    public long sizeInBytes() {
        return bests.sizeInBytes();
    }

    private boolean beats(int group, ColumnVector values, int row) {
        return !values.isNull(row)
                && (bests.isNull(group)
                        || sign * Integer.signum(Extremes.compareStored(values, row, bests, group)) > 0);
    }

    private void offer(int group, ColumnVector values, int row) {
        if (!beats(group, values, row)) {
            return;
        }
        bests.set(group, values, row);
        // The bytes of beaten values stay behind until the vector is copied.
        if (bests instanceof BytesVector && bests.sizeInBytes() > 2 * compactedBytes + (1 << 20)) {
            ColumnVector compact = ColumnVector.of(bests.type());
            compact.appendRange(bests, 0, bests.size());
            bests = compact;
            compactedBytes = compact.sizeInBytes();
        }
    }
}
