package io.staffa.spark.internal.types;

import io.staffa.format.LongVector;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;

/** Numbers, dates and times. */
final class LongView extends VectorView {
    private final LongVector stored;
    private final long[] values;

    LongView(LongVector vector, DataType type) {
        super(vector, type);
        this.stored = vector;
        TimeUnits units = vector.type().kind().hasTime() ? TimeUnits.of(vector.type(), type) : null;
        this.values = units == null || units.areSame()
                ? vector.values()
                : Arrays.stream(vector.values(), 0, vector.size())
                        .map(units::toSpark)
                        .toArray();
    }

    @Override
    public boolean getBoolean(int row) {
        return values[row] != 0;
    }

    @Override
    public byte getByte(int row) {
        return (byte) values[row];
    }

    @Override
    public short getShort(int row) {
        return (short) values[row];
    }

    @Override
    public int getInt(int row) {
        return (int) values[row];
    }

    @Override
    public long getLong(int row) {
        return values[row];
    }

    @Override
    public float getFloat(int row) {
        return stored.floatAt(row);
    }

    @Override
    public double getDouble(int row) {
        return stored.doubleAt(row);
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        return isNullAt(row) ? null : Decimal.createUnsafe(values[row], precision, scale);
    }
}
