package io.staffa.reader.internal.aggregate;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.internal.file.GlobalDictionary;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.sort.ValueIds;
import io.staffa.reader.internal.scan.Execution;
import org.jspecify.annotations.Nullable;

/**
 * A grouping column's ids across the file, with 0 for NULL. They are those of the global dictionary where the column
 * has one, so that no value is touched until the result is.
 */
final class GlobalKeys {
    final int column;
    final @Nullable GlobalDictionary dictionary;
    final ValueIds seen;

    GlobalKeys(Execution execution, int column) {
        StaffaFile file = execution.workspace().file();
        DataType type = file.schema().field(column).type();
        // A dictionary keeps apart floats that group together, and a narrow query should not read all of one.
        boolean worthwhile = !type.kind().isFloating() && 2L * execution.blockletsInRange() > file.blockletCount();
        this.column = column;
        this.dictionary =
                worthwhile ? file.globalDictionary(column, execution.workspace().context()) : null;
        this.seen = new ValueIds(type);
    }

    /** Fills an empty vector with the values of some ids. It shares their bytes, however often each occurs. */
    void decode(int[] ids, int count, ColumnVector out) {
        ColumnVector values = dictionary == null ? seen.values() : dictionary.values();
        if (out instanceof BytesVector text) {
            text.borrow(((BytesVector) values).data(), count);
        } else {
            out.grow(count);
        }
        for (int i = 0; i < count; i++) {
            if (ids[i] == 0) {
                out.setNull(i);
            } else if (out instanceof BytesVector text) {
                text.starts()[i] = ((BytesVector) values).starts()[ids[i] - 1];
                text.lengths()[i] = ((BytesVector) values).lengths()[ids[i] - 1];
            } else {
                out.set(i, values, ids[i] - 1);
            }
        }
    }
}
