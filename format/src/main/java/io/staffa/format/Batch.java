package io.staffa.format;

import io.staffa.format.internal.record.RecordRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some rows, held as one vector per column. Not thread-safe. */
public final class Batch implements Iterable<Row> {
    private final Schema schema;
    private final int width;
    /** The columns' vectors, and then their struct fields', by position in the schema. */
    private final ColumnVector[] columns;

    /** Creates an empty batch, to be filled through {@link #appendRow} or its vectors. */
    public Batch(Schema schema) {
        this(schema, emptyVectors(schema));
    }

    /** Creates a batch over existing vectors, which must have the schema's types. */
    public Batch(Schema schema, List<? extends ColumnVector> columns) {
        schema.requireTypesOf(columns);
        this.schema = schema;
        this.width = schema.size();
        this.columns = columns.toArray(new ColumnVector[schema.positionCount()]);
        for (int position = 0, next = width; next < this.columns.length; position++) {
            if (this.columns[position] instanceof StructVector struct) {
                for (ColumnVector field : struct.fields()) {
                    this.columns[next++] = field;
                }
            }
        }
    }

    static List<ColumnVector> emptyVectors(Schema schema) {
        List<ColumnVector> vectors = new ArrayList<>(schema.size());
        for (Field field : schema.fields()) {
            vectors.add(ColumnVector.of(field.type()));
        }
        return vectors;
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

    /** Returns the vector of the named column or struct field. */
    public ColumnVector column(String name) {
        return columns[schema.positionOf(name)];
    }

    /** Returns the vector at a position whose type is {@link DataType#isLongBacked long-backed}. */
    public LongVector longs(int position) {
        return (LongVector) columns[position];
    }

    /** Returns the vector at a position whose type is flat and not long-backed. */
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
        if (values.length == 1 && values[0] instanceof RecordRow row) {
            appendRow(schema, Arrays.asList(columns), row.valuesFor(schema), "Column");
            return;
        }
        if (values.length != width) {
            throw new StaffaException("A row of " + values.length + " values does not fit " + width + " columns");
        }
        appendRow(schema, Arrays.asList(columns), values, "Column");
    }

    /** Adds a value to the vector of each of a schema's fields, or to none. */
    static void appendRow(Schema schema, List<ColumnVector> vectors, @Nullable Object[] values, String noun) {
        for (int i = 0; i < values.length; i++) {
            try {
                if (values[i] == null && !schema.field(i).nullable()) {
                    throw new StaffaException("NULL is not allowed, as it is NOT NULL");
                }
                vectors.get(i).append(values[i]);
            } catch (StaffaException e) {
                vectors.subList(0, i).forEach(vector -> vector.truncate(vector.size() - 1));
                throw new StaffaException(noun + " \"" + schema.field(i).name() + "\": " + e.getMessage(), e);
            }
        }
    }

    /** Adds {@code count} rows of a batch with the same types, starting at {@code from}. */
    public void appendRange(Batch source, int from, int count) {
        for (int i = 0; i < width; i++) {
            columns[i].appendRange(source.columns[i], from, count);
        }
    }

    /** Adds the rows {@code rows[from]} to {@code rows[from + count - 1]} of a batch with the same types. */
    public void appendRows(Batch source, int[] rows, int from, int count) {
        for (int i = 0; i < width; i++) {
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
        for (int i = 0; i < width; i++) {
            columns[i].truncate(rows);
        }
    }

    /** Removes every row, and keeps the memory for reuse. */
    public void clear() {
        truncate(0);
    }

    /** Returns about how much memory the rows take, without spare capacity. */
    public long sizeInBytes() {
        long bytes = 0;
        for (int i = 0; i < width; i++) {
            bytes += columns[i].sizeInBytes();
        }
        return bytes;
    }

    @Override
    public Iterator<Row> iterator() {
        return IntStream.range(0, rowCount()).mapToObj(this::row).iterator();
    }
}
