package io.staffa.format;

import io.staffa.format.internal.record.RecordRow;
import io.staffa.format.internal.value.StoredValues;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * STRUCT values, as one vector per field. Each has a row for every row of this one, which is NULL where the struct
 * is. To add a row without making objects, add it to each field and then call {@code grow(1)}.
 */
public sealed class StructVector extends ColumnVector permits GeometryVector {
    private final List<ColumnVector> fields;

    /** Creates an empty vector of a STRUCT type. */
    public StructVector(DataType type) {
        this(type, Batch.emptyVectors(type.fields()));
    }

    /** Creates a vector over existing ones, of the fields' types and one size. No row is NULL until it is set so. */
    public StructVector(DataType type, List<? extends ColumnVector> fields) {
        super(type);
        if (type.kind() == TypeKind.GEOMETRY && getClass() == StructVector.class) {
            throw new IllegalArgumentException(type + " needs a GeometryVector");
        }
        this.fields = List.copyOf(fields);
        type.fields().requireTypesOf(this.fields);
        size = fields.get(0).size();
    }

    /** As the constructor over existing vectors, for a STRUCT or a GEOMETRY. */
    public static StructVector over(DataType type, List<? extends ColumnVector> fields) {
        return type.kind() == TypeKind.GEOMETRY ? new GeometryVector(type, fields) : new StructVector(type, fields);
    }

    /** Returns the fields' vectors, in order. */
    public List<ColumnVector> fields() {
        return fields;
    }

    /** Adds rows. A field that has not been given them yet grows too, for the caller to fill. */
    @Override
    public int grow(int rows) {
        int first = size;
        size += rows;
        for (ColumnVector field : fields) {
            if (field.size() < size) {
                field.grow(size - field.size());
            }
        }
        return first;
    }

    @Override
    public void truncate(int rows) {
        super.truncate(rows);
        for (ColumnVector field : fields) {
            field.truncate(Math.min(rows, field.size()));
        }
    }

    /** Compares field by field, with NULL last. */
    @Override
    public int compare(int row, ColumnVector other, int otherRow) {
        int order = 0;
        for (int i = 0; order == 0 && i < fields.size(); i++) {
            order = fields.get(i).compareNullsLast(row, ((StructVector) other).fields.get(i), otherRow);
        }
        return order;
    }

    @Override
    public long sizeInBytes() {
        long bytes = size;
        for (ColumnVector field : fields) {
            bytes += field.sizeInBytes();
        }
        return bytes;
    }

    @Override
    public long sizeInBytes(int from, int count) {
        long bytes = count;
        for (ColumnVector field : fields) {
            bytes += field.sizeInBytes(from, count);
        }
        return bytes;
    }

    @Override
    Object presentValue(int row) {
        Map<String, @Nullable Object> value = new LinkedHashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            value.put(type().fields().field(i).name(), fields.get(i).value(row));
        }
        return Collections.unmodifiableMap(value);
    }

    @Override
    void appendPresent(Object value) {
        Batch.appendRow(type().fields(), fields, inFieldOrder(value), "Field");
        grow(1);
    }

    @Override
    void copyRange(ColumnVector source, int from, int count) {
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).appendRange(((StructVector) source).fields.get(i), from, count);
        }
        size += count;
    }

    @Override
    void copyRows(ColumnVector source, int[] rows, int from, int count) {
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).appendRows(((StructVector) source).fields.get(i), rows, from, count);
        }
        size += count;
    }

    @Override
    void copyRow(int row, ColumnVector source, int sourceRow) {
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).set(row, ((StructVector) source).fields.get(i), sourceRow);
        }
    }

    @Override
    void blank(int row) {
        for (ColumnVector field : fields) {
            if (!field.isNull(row)) {
                field.setNull(row);
            }
        }
    }

    private @Nullable Object[] inFieldOrder(Object value) {
        if (value instanceof Record record) {
            return new RecordRow(record).valuesFor(type().fields());
        }
        if (value instanceof List<?> list && list.size() == fields.size()) {
            return list.toArray();
        }
        if (!(value instanceof Map<?, ?> map)) {
            throw StoredValues.wrongClass(type(), value);
        }
        @Nullable Object[] values = new Object[fields.size()];
        BitSet given = new BitSet();
        map.forEach((name, fieldValue) -> {
            int position = type().fields().find(List.of(String.valueOf(name)));
            if (position < 0 || given.get(position)) {
                throw new StaffaException(
                        position < 0
                                ? type() + " has no field \"" + name + "\""
                                : "The field \"" + name + "\" is given twice");
            }
            given.set(position);
            values[position] = fieldValue;
        });
        return values;
    }
}
