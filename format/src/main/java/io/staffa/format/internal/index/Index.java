package io.staffa.format.internal.index;

import io.staffa.format.ColumnVector;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import java.util.BitSet;

/** An open index. Thread-safe. */
public interface Index {
    /** The rows that an index found, counted but not yet read. */
    interface Hits {
        long count();

        /** Sets each row's bit. */
        void mark(BitSet rows);
    }

    /** Returns exactly the rows that meet a condition. */
    Hits find(Condition.InSet condition, Workspace workspace);

    /** Reads the whole index, and fails unless it agrees with the values that it covers. */
    void verify(ColumnVector values, Workspace workspace);
}
