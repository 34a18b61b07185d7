package io.staffa.format;

import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some rows, held as one vector per column. Not thread-safe. */
public final class Batch implements Iterable<Row> {
    private final Schema schema;
    private final ColumnVector[] columns;

    /** Creates an empty batch, to be filled through {@link #appendRow} or its vectors. */
    public Batch(Schema schema) {
        this.schema = schema;
        this.columns = new ColumnVector[schema.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = ColumnVector.of(schema.field(i).type());
        }
    }

    /** Creates a batch over existing vectors, which must have the schema's types. */
    public Batch(Schema schema, List<? extends ColumnVector> columns) {
        this.schema = schema;
        this.columns = columns.toArray(new ColumnVector[0]);
        boolean matching = columns.size() == schema.size();
        for (int i = 0; matching && i < this.columns.length; i++) {
            matching = this.columns[i].type().equals(schema.field(i).type());
        }
        if (!matching) {
            throw new StaffaException("The vectors do not have the types of the schema (" + schema + ")");
        }
    }

    /** Returns the columns' names and types. */
    public Schema schema() {
        return schema;
    }

    /** Returns the number of rows. */
    public int rowCount() {
        return columns[0].size();
    }

    /** Returns the vector at a position. */
    public ColumnVector column(int position) {
        return columns[position];
    }

    /** Returns the named column's vector. */
    public ColumnVector column(String name) {
        return columns[schema.positionOf(name)];
    }

    /** Returns the vector at a position whose type is {@link DataType#isLongBacked long-backed}. */
    public LongVector longs(int position) {
        return (LongVector) columns[position];
    }

    /** Returns the vector at a position whose type is not long-backed. */
    public BytesVector bytes(int position) {
        return (BytesVector) columns[position];
    }

    /** Returns a view of one row, which is valid until the batch changes. */
    public Row row(int position) {
        return new Row(this, Objects.checkIndex(position, rowCount()));
    }

    /**
     * Adds a row of values as {@link ColumnVector#append} takes them.
     *
     * @throws StaffaException naming the column, if a value is refused; the batch is then as it was
     */
    public void appendRow(@Nullable Object... values) {
        if (values.length != columns.length) {
            throw new StaffaException(
                    "A row of " + values.length + " values does not fit " + columns.length + " columns");
        }
        int rows = rowCount();
        for (int i = 0; i < columns.length; i++) {
            try {
                if (values[i] == null && !schema.field(i).nullable()) {
                    throw new StaffaException("NULL is not allowed, as it is NOT NULL");
                }
                columns[i].append(values[i]);
            } catch (StaffaException e) {
                truncate(rows);
                throw new StaffaException("Column \"" + schema.field(i).name() + "\": " + e.getMessage(), e);
            }
        }
    }

    /** Adds {@code count} rows of a batch with the same types, starting at {@code from}. */
    public void appendRange(Batch source, int from, int count) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].appendRange(source.columns[i], from, count);
        }
    }

    /** Adds the rows {@code rows[from]} to {@code rows[from + count - 1]} of a batch with the same types. */
    public void appendRows(Batch source, int[] rows, int from, int count) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].appendRows(source.columns[i], rows, from, count);
        }
    }

    /** Returns a batch of the same rows that shares nothing with this one. */
    public Batch copy() {
        Batch copy = new Batch(schema);
        copy.appendRange(this, 0, rowCount());
        return copy;
    }

    /** Keeps only the first {@code rows} rows. */
    public void truncate(int rows) {
        for (ColumnVector column : columns) {
            column.truncate(rows);
        }
    }

    /** Removes every row, and keeps the memory for reuse. */
    public void clear() {
        truncate(0);
    }

    /** Returns about how much memory the rows take, without spare capacity. */
    public long sizeInBytes() {
        long bytes = 0;
        for (ColumnVector column : columns) {
            bytes += column.sizeInBytes();
        }
        return bytes;
    }

    @Override
    public Iterator<Row> iterator() {
        return IntStream.range(0, rowCount()).mapToObj(this::row).iterator();
    }
}
