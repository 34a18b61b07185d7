package io.staffa.hive.internal;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hive's timestamps have both nanoseconds and every year, and a Staffa column has one or the other. So a column, or a
 * part of a nested one, starts in microseconds, and the rows so far are written again when its first finer value comes.
 */
final class WideningWriter {
    private static final int NANOSECOND_DIGITS = 9;

    private final Storage storage;
    private final String location;
    private final WriterOptions options;
    private Schema schema;
    private StaffaWriter writer;

    WideningWriter(Storage storage, String location, Schema schema, WriterOptions options) {
        this.storage = storage;
        this.location = location;
        this.options = options;
        this.schema = schema;
        writer = StaffaWriter.create(storage, location, schema, options);
    }

    void write(@Nullable Object[] row) {
        for (int column = 0; column < row.length; column++) {
            DataType type = schema.field(column).type();
            DataType needed = holding(type, row[column]);
            if (!needed.equals(type)) {
                widen(column, needed);
            }
        }
        writer.writeRow(row);
    }

    void commit() {
        writer.commit();
    }

    void abort() {
        writer.abort();
    }

    /** Returns the type, with nanoseconds wherever the value needs them. */
    private static DataType holding(DataType type, @Nullable Object value) {
        if (value instanceof Temporal time && type.kind().hasTime()) {
            return type.precision() < NANOSECOND_DIGITS && time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0
                    ? DataType.of(type.kind(), NANOSECOND_DIGITS, 0)
                    : type;
        }
        if (type.kind() == TypeKind.MAP && value instanceof Map<?, ?> map) {
            DataType keys = holdingAll(type.keyType(), map.keySet());
            DataType values = holdingAll(type.valueType(), map.values());
            return keys.equals(type.keyType()) && values.equals(type.valueType()) ? type : DataType.map(keys, values);
        }
        if (type.kind() == TypeKind.ARRAY && value instanceof List<?> list) {
            DataType elements = holdingAll(type.elementType(), list);
            return elements.equals(type.elementType()) ? type : DataType.array(elements);
        }
        DataType result = type;
        if (type.kind() == TypeKind.STRUCT && value instanceof List<?> fields) {
            for (int i = 0; i < fields.size(); i++) {
                DataType field = type.fields().field(i).type();
                DataType needed = holding(field, fields.get(i));
                if (!needed.equals(field)) {
                    result = DataType.struct(withType(result.fields(), i, needed));
                }
            }
        }
        return result;
    }

    private static DataType holdingAll(DataType type, Collection<?> values) {
        DataType result = type;
        for (Object value : values) {
            result = holding(result, value);
        }
        return result;
    }

    private static Schema withType(Schema schema, int position, DataType type) {
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.set(position, Field.of(fields.get(position).name(), type));
        return Schema.of(fields);
    }

    private void widen(int column, DataType type) {
        Field field = schema.field(column);
        schema = withType(schema, column, type);
        // The location is the task attempt's own, so no query sees this file.
        writer.commit();
        try (StaffaReader earlier = StaffaReader.open(storage, location);
                Result rows = earlier.scan().execute()) {
            writer = StaffaWriter.create(storage, location, schema, options);
            @Nullable Object[] values = new Object[schema.size()];
            rows.forEach(row -> {
                Arrays.setAll(values, row::value);
                writer.writeRow(values);
            });
        } catch (StaffaException e) {
            throw new StaffaException("Cannot keep the nanoseconds of " + field.name() + ": " + e.getMessage(), e);
        } finally {
            storage.delete(location);
        }
    }
}
