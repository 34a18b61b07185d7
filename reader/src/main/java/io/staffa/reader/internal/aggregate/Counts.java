package io.staffa.reader.internal.aggregate;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;

/** Counts values, as the rows that are not NULL. A column without NULLs so costs nothing. */
final class Counts implements Accumulator {
    private final LongVector nulls = new LongVector(DataType.BIGINT);

    long valueCount(int group, long rows) {
        return rows - nulls.longAt(group);
    }

    @Override
    public void growTo(int groups) {
        while (nulls.size() < groups) {
            nulls.appendLong(0);
        }
    }

    @Override
    public boolean addSummary(int group, Summary unit) {
        nulls.values()[group] += unit.statistics().nullCount(unit.unit());
        return true;
    }

    @Override
    public void addAll(int group, ColumnVector values) {
        for (int row = 0; values.mayHaveNulls() && row < values.size(); row++) {
            nulls.values()[group] += values.isNull(row) ? 1 : 0;
        }
    }

    @Override
    public void addEach(int[] groups, ColumnVector values) {
        for (int row = 0; values.mayHaveNulls() && row < values.size(); row++) {
            nulls.values()[groups[row]] += values.isNull(row) ? 1 : 0;
        }
    }

    @Override
    public void merge(int group, Accumulator other, int otherGroup) {
        nulls.values()[group] += ((Counts) other).nulls.longAt(otherGroup);
    }

    @Override
    public void appendResult(int group, long rows, ColumnVector out) {
        ((LongVector) out).appendLong(valueCount(group, rows));
    }

    @Override
    public long sizeInBytes() {
        return nulls.sizeInBytes();
    }
}
