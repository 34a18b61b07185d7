package io.staffa.format;

import io.staffa.format.internal.record.RecordReader;
import io.staffa.format.internal.value.JavaValues;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One row. Each value is null or of the class that its column's {@link TypeKind} names. */
public final class Row {
    private final Batch batch;
    private final int position;

    Row(Batch batch, int position) {
        this.batch = batch;
        this.position = position;
    }

    /** Returns the columns' names and types. */
    public Schema schema() {
        return batch.schema();
    }

    /** Returns the value of the column at a position. */
    public @Nullable Object value(int column) {
        return batch.column(column).value(position);
    }

    /** Returns the named column's value. */
    public @Nullable Object value(String column) {
        return batch.column(column).value(position);
    }

    /**
     * Returns the named column's value, as its own class or that class's primitive. An integer is also given as any
     * wider integer, and a FLOAT as a double.
     *
     * @throws ClassCastException if the value is of another class
     * @throws StaffaException if it is NULL, and a primitive is asked for
     */
    public <T> @Nullable T value(String column, Class<T> type) {
        return JavaValues.as(type, value(column), column);
    }

    /** Returns whether a column is NULL. */
    public boolean isNull(int column) {
        return batch.column(column).isNull(position);
    }

    /** Returns a column's long as a {@link LongVector} holds it, or 0 for NULL, and makes no object. */
    public long longAt(int column) {
        return batch.longs(column).longAt(position);
    }

    /** Returns the value of a DOUBLE or FLOAT column that is not NULL, and makes no object. */
    public double doubleAt(int column) {
        return batch.longs(column).doubleAt(position);
    }

    /** Returns a view of a BINARY value, or of a STRING's UTF-8, which is empty for NULL. */
    public ByteBuffer bytesAt(int column) {
        BytesVector values = batch.bytes(column);
        return ByteBuffer.wrap(values.data(), values.starts()[position], values.lengths()[position])
                .asReadOnlyBuffer();
    }

    /** Returns all the values, in column order. */
    public List<@Nullable Object> values() {
        List<@Nullable Object> values = new ArrayList<>();
        for (int column = 0; column < schema().size(); column++) {
            values.add(value(column));
        }
        return Collections.unmodifiableList(values);
    }

    /**
     * Returns the row as a record, whose components match columns by name in any letter case. Other columns are left
     * out. A component takes a value as {@link #value(String, Class)} gives it; or is an enum for a STRING, a record
     * for a STRUCT, or a {@code List} or {@code Map} of any of these.
     *
     * @throws StaffaException naming the component, if it has no column or cannot hold the value
     */
    public <T extends Record> T as(Class<T> type) {
        return RecordReader.read(type, schema(), batch::column, position);
    }

    /**
     * Returns whether another row has the same column names, in any letter case, and equal values of the same classes,
     * in the same order. Bytes compare by content, NaN equals NaN, and -0.0 equals 0.0.
     */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row row
                && foldedNames().equals(row.foldedNames())
                && Objects.equals(JavaValues.forEquality(values()), JavaValues.forEquality(row.values()));
    }

    @Override
    public int hashCode() {
        return Objects.hash(foldedNames(), JavaValues.forEquality(values()));
    }

    private List<String> foldedNames() {
        return schema().fields().stream()
                .map(field -> field.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (int column = 0; column < schema().size(); column++) {
            Object value = value(column);
            text.add(schema().field(column).name() + "="
                    + (value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value));
        }
        return text.toString();
    }
}
