package io.staffa.hive.internal;

import io.staffa.format.ColumnVector;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ObjectWritable;
import org.jspecify.annotations.Nullable;

/** Gives Hive one row at a time, as an array of its writables. */
public final class RowReader extends ScanReader<ObjectWritable> {
    /** Reads a scan, and closes it with itself. */
    public RowReader(SplitScan scan) {
        super(scan);
    }

    @Override
    public ObjectWritable createValue() {
        return new ObjectWritable();
    }

    @Override
    public boolean next(NullWritable key, ObjectWritable row) {
        if (available() == 0) {
            return false;
        }
        @Nullable Object[] values = new Object[scan.width()];
        for (int id : scan.projected()) {
            ColumnVector vector = scan.vector(id);
            values[id] = vector == null ? null : HiveValues.toHive(vector.value(position), scan.type(id));
        }
        row.set(values);
        position++;
        return true;
    }
}
