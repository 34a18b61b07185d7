package io.staffa.reader.internal.aggregate;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.internal.stats.Extremes;
import io.staffa.reader.Aggregate;
import java.util.Iterator;
import java.util.List;

/** The least or greatest of byte strings. */
final class TextBests implements Accumulator {
    private final int sign;
    /** One row per group, NULL until the group has a value. */
    private ColumnVector bests;

    private long compactedBytes;

    TextBests(DataType type, Aggregate.Function function) {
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
    public boolean knows(int group, Summary unit) {
        boolean exact = sign < 0
                ? unit.statistics().isMinExact(unit.unit())
                : unit.statistics().isMaxExact(unit.unit());
        return (unit.whole() && exact) || !beats(group, boundsOf(unit), unit.unit());
    }

    @Override
    public void addSummary(int group, Summary unit) {
        offer(group, boundsOf(unit), unit.unit());
    }

    private ColumnVector boundsOf(Summary unit) {
        return sign < 0 ? unit.statistics().mins() : unit.statistics().maxes();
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
    public void writeState(int[] groups, int count, List<ColumnVector> out) {
        ColumnVector values = ColumnVector.of(bests.type());
        values.appendRows(bests, groups, 0, count);
        out.add(values);
    }

    @Override
    public void merge(int[] groups, Iterator<ColumnVector> state) {
        addEach(groups, state.next());
    }

    @Override
    public void appendResults(int[] groups, int count, Tally rows, ColumnVector out) {
        out.appendRows(bests, groups, 0, count);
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
        if (bests.sizeInBytes() > 2 * compactedBytes + (1 << 20)) {
            ColumnVector compact = ColumnVector.of(bests.type());
            compact.appendRange(bests, 0, bests.size());
            bests = compact;
            compactedBytes = compact.sizeInBytes();
        }
    }
}
