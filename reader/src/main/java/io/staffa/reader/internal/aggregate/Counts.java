package io.staffa.reader.internal.aggregate;

import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import java.util.Iterator;
import java.util.List;

/** Counts values, as the rows that are not NULL. A column without NULLs so costs nothing. */
final class Counts implements Accumulator {
    private final Tally nulls = new Tally();

    long valueCount(int group, Tally rows) {
        return rows.of(group) - nulls.of(group);
    }

    @Override
    public void growTo(int groups) {
        nulls.growTo(groups);
    }

    @Override
    public boolean knows(int group, Summary unit) {
        return unit.isAllNull()
                ? unit.rows() >= 0
                : unit.whole() || unit.statistics().nullCount(unit.unit()) == 0;
    }

    @Override
    public void addSummary(int group, Summary unit) {
        nulls.add(group, unit.isAllNull() ? unit.rows() : unit.statistics().nullCount(unit.unit()));
    }

    @Override
    public boolean canRemove(Summary unit, int values) {
        return true;
    }

    @Override
    public void removeAll(int group, ColumnVector values) {
        nulls.add(group, -nullsIn(values));
    }

    @Override
    public void addAll(int group, ColumnVector values) {
        nulls.add(group, nullsIn(values));
    }

    private static int nullsIn(ColumnVector values) {
        int count = 0;
        for (int row = 0; values.mayHaveNulls() && row < values.size(); row++) {
            count += values.isNull(row) ? 1 : 0;
        }
        return count;
    }

    @Override
    public void addEach(int[] groups, ColumnVector values) {
        if (values.mayHaveNulls()) {
            long[] counts = nulls.counts();
            for (int row = 0; row < values.size(); row++) {
                counts[groups[row]] += values.isNull(row) ? 1 : 0;
            }
        }
    }

    @Override
    public void writeState(int[] groups, int count, List<ColumnVector> out) {
        out.add(nulls.gather(groups, count));
    }

    @Override
    public void merge(int[] groups, Iterator<ColumnVector> state) {
        nulls.addEach(groups, state.next());
    }

    @Override
    public void appendResults(int[] groups, int count, Tally rows, ColumnVector out) {
        int first = out.grow(count);
        long[] values = ((LongVector) out).values();
        for (int i = 0; i < count; i++) {
            values[first + i] = valueCount(groups[i], rows);
        }
    }

    @Override
    public long sizeInBytes() {
        return nulls.sizeInBytes();
    }
}
