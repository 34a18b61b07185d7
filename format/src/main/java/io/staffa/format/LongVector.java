package io.staffa.format;

import io.staffa.format.internal.value.FloatCodes;
import io.staffa.format.internal.value.StoredValues;
import java.util.Arrays;

/**
 * Values that fit a long: booleans as 0 and 1, integers, decimals of up to 18 digits unscaled, dates as days since
 * 1970, and times in their type's unit. FLOAT and DOUBLE are held as codes that sort as the numbers do: use
 * {@link #doubleAt}, {@link #floatAt}, {@link #appendDouble} and {@link #appendFloat} for them.
 */
public final class LongVector extends ColumnVector {
    private static final long[] NO_VALUES = {};

    private long[] values = NO_VALUES;

    /** Creates an empty vector of a type that {@link DataType#isLongBacked is long-backed}. */
    public LongVector(DataType type) {
        super(type);
        if (!type.isLongBacked()) {
            throw new IllegalArgumentException(type + " needs another class of vector");
        }
    }

    /** Returns the backing array, of which the first {@link #size} slots count. Growing the vector may replace it. */
    public long[] values() {
        return values;
    }

    /** Returns a row's stored long, which is 0 for NULL. */
    public long longAt(int row) {
        return values[row];
    }

    /** Returns a row of a DOUBLE or FLOAT vector. */
    public double doubleAt(int row) {
        return FloatCodes.value(type().kind(), values[row]);
    }

    /** Returns a row of a FLOAT vector. */
    public float floatAt(int row) {
        return FloatCodes.toFloat(values[row]);
    }

    /** Adds a stored long. A writer checks that the type can hold it. */
    public void appendLong(long value) {
        int row = grow(1);
        values[row] = value;
    }

    /** Adds a row to a DOUBLE vector. */
    public void appendDouble(double value) {
        requireKind(TypeKind.DOUBLE);
        appendLong(FloatCodes.ofDouble(value));
    }

    /** Adds a row to a FLOAT vector. */
    public void appendFloat(float value) {
        requireKind(TypeKind.FLOAT);
        appendLong(FloatCodes.ofFloat(value));
    }

    /** Adds {@code count} stored longs, starting at {@code source[from]}. */
    public void appendLongs(long[] source, int from, int count) {
        int at = grow(count);
        System.arraycopy(source, from, values, at, count);
    }

    @Override
    public int grow(int rows) {
        int first = size;
        if (rows > values.length - first) {
            values = Arrays.copyOf(values, grownCapacity(values.length, (long) first + rows));
        }
        size = first + rows;
        return first;
    }

    @Override
    public int compare(int row, ColumnVector other, int otherRow) {
        TypeKind kind = type().kind();
        return Long.compare(
                FloatCodes.canonical(kind, values[row]),
                FloatCodes.canonical(kind, ((LongVector) other).values[otherRow]));
    }

    @Override
    public long sizeInBytes() {
        return (long) size * Long.BYTES;
    }

    @Override
    public long sizeInBytes(int from, int count) {
        return (long) count * Long.BYTES;
    }

    @Override
    Object presentValue(int row) {
        return StoredValues.toObject(type(), values[row]);
    }

    @Override
    void appendPresent(Object value) {
        appendLong(StoredValues.toLong(type(), value));
    }

    @Override
    void copyRange(ColumnVector source, int from, int count) {
        appendLongs(((LongVector) source).values, from, count);
    }

    @Override
    void copyRows(ColumnVector source, int[] rows, int from, int count) {
        int at = grow(count);
        long[] in = ((LongVector) source).values;
        long[] out = values;
        for (int i = 0; i < count; i++) {
            out[at + i] = in[rows[from + i]];
        }
    }

    @Override
    void copyRow(int row, ColumnVector source, int sourceRow) {
        values[row] = ((LongVector) source).values[sourceRow];
    }

    @Override
    void blank(int row) {
        values[row] = 0;
    }

    private void requireKind(TypeKind kind) {
        if (type().kind() != kind) {
            throw new IllegalStateException("This vector holds " + type() + ", not " + kind);
        }
    }
}
