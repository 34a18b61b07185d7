package io.staffa.reader.internal.aggregate;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;

/** Counts rows or values. */
final class Counts implements Accumulator {
    private final LongVector counts = new LongVector(DataType.BIGINT);

    long count(int group) {
        return counts.longAt(group);
    }

    void add(int group, long count) {
        counts.values()[group] += count;
    }

    @Override
    public void growTo(int groups) {
        while (counts.size() < groups) {
            counts.appendLong(0);
        }
    }

    @Override
    public boolean addSummary(int group, Summary unit) {
        add(group, unit.valueCount());
        return true;
    }

    @Override
    public void addAll(int group, ColumnVector values) {
        int present = values.size();
        for (int row = 0; values.mayHaveNulls() && row < values.size(); row++) {
            present -= values.isNull(row) ? 1 : 0;
        }
        add(group, present);
    }

    @Override
    public void merge(int group, Accumulator other, int otherGroup) {
        add(group, ((Counts) other).count(otherGroup));
    }

    @Override
    public void appendResult(int group, ColumnVector out) {
        ((LongVector) out).appendLong(count(group));
    }
}
