package io.staffa.spark.internal.types;

import io.staffa.format.BytesVector;
import io.staffa.format.LongVector;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A Staffa vector as Spark reads it, without a copy. Spark asks only for values that are not NULL, in their own type. */
public abstract class VectorView extends ColumnVector {
    private final io.staffa.format.ColumnVector vector;
    private int nullCount = -1;

    VectorView(io.staffa.format.ColumnVector vector, DataType type) {
        super(type);
        this.vector = vector;
    }

    /** Takes a vector whose type is the one that {@link StaffaTypes} gives for Spark's. */
    public static ColumnVector of(io.staffa.format.ColumnVector vector, DataType type) {
        if (vector instanceof LongVector longs) {
            return new LongView(longs, type);
        }
        if (vector instanceof BytesVector bytes) {
            return new BytesView(bytes, type);
        }
        return new NestedView(vector, type);
    }

    @Override
    public final boolean isNullAt(int row) {
        return vector.isNull(row);
    }

    @Override
    public final boolean hasNull() {
        return numNulls() > 0;
    }

    @Override
    public final int numNulls() {
        // Spark asks each time that it copies an array.
        if (nullCount < 0) {
            nullCount = vector.mayHaveNulls()
                    ? (int) IntStream.range(0, vector.size())
                            .filter(vector::isNull)
                            .count()
                    : 0;
        }
        return nullCount;
    }

    /** The reader owns the memory. */
    @Override
    public final void close() {}

    @Override
    public boolean getBoolean(int row) {
        throw wrongType();
    }

    @Override
    public byte getByte(int row) {
        throw wrongType();
    }

    @Override
    public short getShort(int row) {
        throw wrongType();
    }

    @Override
    public int getInt(int row) {
        throw wrongType();
    }

    @Override
    public long getLong(int row) {
        throw wrongType();
    }

    @Override
    public float getFloat(int row) {
        throw wrongType();
    }

    @Override
    public double getDouble(int row) {
        throw wrongType();
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        throw wrongType();
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        throw wrongType();
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        throw wrongType();
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
        throw wrongType();
    }

    @Override
    public @Nullable ColumnarMap getMap(int row) {
        throw wrongType();
    }

    @Override
    public ColumnVector getChild(int position) {
        throw wrongType();
    }

    private UnsupportedOperationException wrongType() {
        return new UnsupportedOperationException("This vector holds " + vector.type());
    }
}
