package io.staffa.hive.internal;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the parts of a type that a value needs in nanoseconds. */
final class Nanoseconds {
    private static final int NANOSECOND_DIGITS = 9;

    private Nanoseconds() {}

    /** Returns the type, with nanoseconds wherever the value needs them. */
    static DataType holding(DataType type, @Nullable Object value) {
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

    static Schema withType(Schema schema, int position, DataType type) {
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.set(position, Field.of(fields.get(position).name(), type));
        return Schema.of(fields);
    }
}
