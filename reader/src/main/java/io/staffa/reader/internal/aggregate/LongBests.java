package io.staffa.reader.internal.aggregate;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.internal.stats.Extremes;
import io.staffa.reader.Aggregate;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** The least or greatest of longs. */
final class LongBests implements Accumulator {
    private final DataType type;

    /** Flips every bit for a maximum, so that the least is always the best. */
    private final long flip;

    private long[] bests = {};
    private boolean[] seen = {};

    LongBests(DataType type, Aggregate.Function function) {
        this.type = type;
        this.flip = function == Aggregate.Function.MIN ? 0 : -1;
    }

    @Override
    public void growTo(int groups) {
        int old = bests.length;
        bests = Arrays.copyOf(bests, groups);
        seen = Arrays.copyOf(seen, groups);
        Arrays.fill(bests, old, groups, Long.MAX_VALUE);
    }

    @Override
    public boolean knows(int group, Summary unit) {
        return unit.whole() || unit.isAllNull() || (seen[group] && boundOf(unit) >= bests[group]);
    }

    @Override
    public void addSummary(int group, Summary unit) {
        if (!unit.isAllNull()) {
            offer(group, boundOf(unit));
        }
    }

    private long boundOf(Summary unit) {
        return ((LongVector)
                                (flip == 0
                                        ? unit.statistics().mins()
                                        : unit.statistics().maxes()))
                        .longAt(unit.unit())
                ^ flip;
    }

    @Override
    public void addAll(int group, ColumnVector values) {
        Extremes extremes = Extremes.of(values, 0, values.size());
        if (!extremes.isAllNull()) {
            offer(group, ((LongVector) values).longAt(flip == 0 ? extremes.minRow() : extremes.maxRow()) ^ flip);
        }
    }

    @Override
    public void addEach(int[] groups, ColumnVector values) {
        long[] longs = ((LongVector) values).values();
        for (int row = 0, count = values.size(); row < count; row++) {
            if (!values.isNull(row)) {
                offer(groups[row], longs[row] ^ flip);
            }
        }
    }

    private void offer(int group, long flipped) {
        if (flipped <= bests[group]) {
            bests[group] = flipped;
            seen[group] = true;
        }
    }

    @Override
    public void writeState(int[] groups, int count, List<ColumnVector> out) {
        LongVector values = new LongVector(type);
        gather(groups, count, values);
        out.add(values);
    }

    @Override
    public void merge(int[] groups, Iterator<ColumnVector> state) {
        addEach(groups, state.next());
    }

    @Override
    public void appendResults(int[] groups, int count, Tally rows, ColumnVector out) {
        gather(groups, count, (LongVector) out);
    }

    private void gather(int[] groups, int count, LongVector out) {
        int first = out.grow(count);
        for (int i = 0; i < count; i++) {
            out.values()[first + i] = bests[groups[i]] ^ flip;
            if (!seen[groups[i]]) {
                out.setNull(first + i);
            }
        }
    }

    @Override
    public long sizeInBytes() {
        return (Long.BYTES + 1L) * bests.length;
    }
}
