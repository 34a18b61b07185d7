package io.staffa.spark.internal.types;

import io.staffa.format.BytesVector;
import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Text, bytes, and decimals of over 18 digits. */
final class BytesView extends VectorView {
    private final BytesVector stored;
    private final byte[] data;
    private final int[] starts;
    private final int[] lengths;

    BytesView(BytesVector vector, DataType type) {
        super(vector, type);
        this.stored = vector;
        this.data = vector.data();
        this.starts = vector.starts();
        this.lengths = vector.lengths();
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        return isNullAt(row) ? null : UTF8String.fromBytes(data, starts[row], lengths[row]);
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        return isNullAt(row) ? null : Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row]);
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        return stored.value(row) instanceof BigDecimal value ? Decimal.apply(value, precision, scale) : null;
    }
}
