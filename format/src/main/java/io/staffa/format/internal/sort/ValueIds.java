package io.staffa.format.internal.sort;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.internal.value.FloatCodes;
import org.jspecify.annotations.Nullable;

/**
 * Numbers a column's distinct values in the order first seen. NULL is 0, and values that are equal to SQL share an id.
 */
public final class ValueIds {

    private final DataType type;
    private final LongInterner longs = new LongInterner();
    private final @Nullable BytesInterner bytes;

    public ValueIds(DataType type) {
        this.type = type;
        this.bytes = type.isLongBacked() ? null : new BytesInterner(type);
    }

    public int idOf(ColumnVector values, int row) {
        if (values.isNull(row)) {
            return 0;
        }
        if (bytes == null) {
            return idOf(((LongVector) values).longAt(row));
        }
        BytesVector text = (BytesVector) values;
        return 1 + bytes.intern(text.data(), text.starts()[row], text.lengths()[row]);
    }

    public int idOf(long value) {
        return 1 + longs.intern(FloatCodes.canonical(type.kind(), value));
    }

    /** Returns the values, each at one less than its id. */
    public ColumnVector values() {
        return bytes == null ? longs.toVector(type) : bytes.values();
    }
}
