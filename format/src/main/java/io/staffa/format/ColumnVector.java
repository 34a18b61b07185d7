package io.staffa.format;

import io.staffa.format.internal.value.ExactCast;
import io.staffa.format.internal.value.Widening;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A growable run of one column's values. Not thread-safe. */
public abstract sealed class ColumnVector permits LongVector, BytesVector, ListVector, StructVector {
    private static final boolean[] NO_FLAGS = {};

    private final DataType type;
    int size;
    private boolean hasNulls;
    private boolean[] nulls = NO_FLAGS;

    ColumnVector(DataType type) {
        this.type = type;
    }

    /** Returns an empty vector of the class that suits the type. */
    public static ColumnVector of(DataType type) {
        return switch (type.kind()) {
            case ARRAY, MAP -> new ListVector(type);
            case STRUCT -> new StructVector(type);
            case GEOMETRY -> new GeometryVector(type);
            default -> type.isLongBacked() ? new LongVector(type) : new BytesVector(type);
        };
    }

    /** Returns a vector of so many NULLs. */
    public static ColumnVector nulls(DataType type, int rows) {
        return Widening.nulls(type, rows);
    }

    /**
     * Returns the values in a type that theirs {@link DataType#widensTo widens to}. The result may be this vector, or
     * share memory with it.
     */
    public final ColumnVector widenedTo(DataType wider) {
        return Widening.widen(this, wider);
    }

    /** Returns the type of the values. */
    public final DataType type() {
        return type;
    }

    /** Returns the number of rows. */
    public final int size() {
        return size;
    }

    /** Returns false only if no row is NULL. */
    public final boolean mayHaveNulls() {
        return hasNulls;
    }

    /** Returns whether a row is NULL. */
    public final boolean isNull(int row) {
        return hasNulls && row < nulls.length && nulls[row];
    }

    /** Returns a row's value in the class that its {@link TypeKind} names, or null. */
    public final @Nullable Object value(int row) {
        return isNull(Objects.checkIndex(row, size)) ? null : presentValue(row);
    }

    /**
     * Adds a value of the class that the {@link TypeKind} names, or null. A numeric type takes any {@link Number}
     * that it can hold; FLOAT and DOUBLE take the nearest. A STRING takes an enum's name, and a STRUCT a record.
     *
     * @throws StaffaException if the type cannot hold the value, leaving the vector as it was
     */
    public final void append(@Nullable Object value) {
        if (value == null) {
            appendNull();
        } else {
            appendPresent(value);
        }
    }

    /**
     * Adds a value as {@link #append} does, but casts it only if nothing is lost. FLOAT and DOUBLE take a number that
     * they equal, or a decimal fraction that they print as. Dates, timestamps and instants convert to one another, in
     * UTC.
     *
     * @throws StaffaException if the value would change, leaving the vector as it was
     */
    public final void appendExact(@Nullable Object value) {
        append(value == null ? null : ExactCast.to(type, value));
    }

    /** Adds a NULL. */
    public final void appendNull() {
        setNull(grow(1));
    }

    /** Adds {@code count} rows of another vector of this type, starting at {@code from}. */
    public final void appendRange(ColumnVector source, int from, int count) {
        Objects.checkFromIndexSize(from, count, source.size);
        int at = size;
        copyRange(source, from, count);
        for (int i = 0; source.hasNulls && i < count; i++) {
            if (source.isNull(from + i)) {
                setNull(at + i);
            }
        }
    }

    /** Adds the rows {@code rows[from]} to {@code rows[from + count - 1]} of another vector of this type. */
    public final void appendRows(ColumnVector source, int[] rows, int from, int count) {
        int at = size;
        copyRows(source, rows, from, count);
        for (int i = 0; source.hasNulls && i < count; i++) {
            if (source.isNull(rows[from + i])) {
                setNull(at + i);
            }
        }
    }

    /** Makes a row NULL. Its slot then holds 0, or no bytes. */
    public final void setNull(int row) {
        if (row >= nulls.length) {
            nulls = Arrays.copyOf(nulls, grownCapacity(nulls.length, size));
        }
        nulls[row] = true;
        hasNulls = true;
        blank(row);
    }

    /** Makes each row NULL that is NULL in another vector of this size, whatever its type. */
    public final void copyNulls(ColumnVector source) {
        for (int row = 0; source.hasNulls && row < size; row++) {
            if (source.isNull(row)) {
                setNull(row);
            }
        }
    }

    /** Replaces a row by a row of another vector of this type. */
    public final void set(int row, ColumnVector source, int sourceRow) {
        if (source.isNull(sourceRow)) {
            setNull(row);
            return;
        }
        if (isNull(row)) {
            nulls[row] = false;
        }
        copyRow(row, source, sourceRow);
    }

    /** Keeps only the first {@code rows} rows. */
    public void truncate(int rows) {
        Objects.checkIndex(rows, size + 1);
        if (hasNulls && rows < nulls.length) {
            Arrays.fill(nulls, rows, Math.min(size, nulls.length), false);
        }
        hasNulls &= rows > 0;
        size = rows;
    }

    /** Removes every row, and keeps the memory for reuse. */
    public final void clear() {
        truncate(0);
    }

    /**
     * Adds {@code rows} rows for the caller to fill through the backing arrays, and returns the first one's position.
     */
    public abstract int grow(int rows);

    /** Compares two values that are not NULL, in the order of sorting and filters. */
    public abstract int compare(int row, ColumnVector other, int otherRow);

    /** Returns about how much memory the rows take, without spare capacity. */
    public abstract long sizeInBytes();

    /** Returns about how much memory a copy of {@code count} rows takes, starting at {@code from}. */
    public abstract long sizeInBytes(int from, int count);

    final int compareNullsLast(int row, ColumnVector other, int otherRow) {
        return isNull(row) || other.isNull(otherRow)
                ? Boolean.compare(isNull(row), other.isNull(otherRow))
                : compare(row, other, otherRow);
    }

    abstract Object presentValue(int row);

    abstract void appendPresent(Object value);

    abstract void copyRange(ColumnVector source, int from, int count);

    abstract void copyRows(ColumnVector source, int[] rows, int from, int count);

    abstract void copyRow(int row, ColumnVector source, int sourceRow);

    abstract void blank(int row);

    static int grownCapacity(int capacity, long needed) {
        int limit = Integer.MAX_VALUE - 64;
        if (needed > limit) {
            throw new StaffaException("A vector holds at most 2 GiB. Use smaller batches");
        }
        return (int) Math.min(limit, Math.max(needed, capacity + (long) capacity / 2));
    }
}
