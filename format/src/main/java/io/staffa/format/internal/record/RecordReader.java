package io.staffa.format.internal.record;

import io.staffa.format.ColumnVector;
import io.staffa.format.ListVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.value.JavaValues;
import io.staffa.format.internal.value.StoredValues;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes records of one class straight from vectors. */
public final class RecordReader {
    private static final ClassValue<RecordReader> KNOWN = new ClassValue<>() {
        @Override
        protected RecordReader computeValue(Class<?> type) {
            return new RecordReader(RecordClass.of(type));
        }
    };

    private interface Values {
        @Nullable
        Object at(ColumnVector vector, int row);
    }

    private final RecordClass record;
    private final Values[] components;

    private RecordReader(RecordClass record) {
        this.record = record;
        components = Arrays.stream(record.components)
                .map(component -> valuesOf(component.getGenericType(), component.getName()))
                .toArray(Values[]::new);
    }

    /** Reads a row of some columns, or of a struct's fields, given the vector at each position. */
    public static <T> T read(Class<T> type, Schema schema, IntFunction<ColumnVector> vectors, int row) {
        RecordReader reader = KNOWN.get(type);
        int[] positions = reader.record.positionsIn(schema);
        @Nullable Object[] values = new Object[positions.length];
        for (int i = 0; i < positions.length; i++) {
            try {
                values[i] = reader.components[i].at(vectors.apply(positions[i]), row);
            } catch (StaffaException | ClassCastException e) {
                throw new StaffaException(
                        "Cannot read " + reader.record.name + "." + reader.record.components[i].getName() + ": "
                                + e.getMessage(),
                        e);
            }
        }
        return type.cast(reader.record.create(values));
    }

    private static Values valuesOf(Type type, String column) {
        Class<?> plain = JavaTypes.classOf(type);
        if (plain.isRecord()) {
            return ofKind(
                    TypeKind.STRUCT,
                    (vector, row) -> read(plain, vector.type().fields(), ((StructVector) vector).fields()::get, row));
        }
        if (plain == List.class) {
            Values elements = valuesOf(JavaTypes.argument(type, 0), column);
            return ofKind(TypeKind.ARRAY, (vector, row) -> list((ListVector) vector, row, elements));
        }
        if (plain == Map.class) {
            Values keys = valuesOf(JavaTypes.argument(type, 0), column);
            Values values = valuesOf(JavaTypes.argument(type, 1), column);
            return ofKind(TypeKind.MAP, (vector, row) -> map((ListVector) vector, row, keys, values));
        }
        if (plain.isEnum()) {
            return ofKind(TypeKind.STRING, constantsOf(plain));
        }
        // Finding a primitive's wrapper is slow, so only a NULL, which it refuses, is given the primitive.
        Class<?> wrapper = JavaValues.wrapperOf(plain);
        return (vector, row) -> {
            Object value = vector.value(row);
            return value == null ? JavaValues.as(plain, null, column) : JavaValues.as(wrapper, value, column);
        };
    }

    private static Values ofKind(TypeKind kind, Values present) {
        return (vector, row) -> {
            if (vector.type().kind() != kind) {
                throw new StaffaException("It needs a column of kind " + kind + ", not " + vector.type());
            }
            return vector.isNull(row) ? null : present.at(vector, row);
        };
    }

    private static Values constantsOf(Class<?> type) {
        Map<String, Object> constants = new HashMap<>();
        for (Object constant : type.getEnumConstants()) {
            constants.put(((Enum<?>) constant).name(), constant);
        }
        return (vector, row) -> {
            Object constant = constants.get(vector.value(row));
            if (constant == null) {
                throw new StaffaException(
                        StoredValues.show(vector.value(row)) + " is no constant of " + type.getSimpleName());
            }
            return constant;
        };
    }

    private static List<@Nullable Object> list(ListVector lists, int row, Values elements) {
        List<@Nullable Object> list = new ArrayList<>(lists.lengths()[row]);
        for (int i = 0; i < lists.lengths()[row]; i++) {
            list.add(elements.at(lists.elements(), lists.starts()[row] + i));
        }
        return Collections.unmodifiableList(list);
    }

    private static Map<@Nullable Object, @Nullable Object> map(ListVector maps, int row, Values keys, Values values) {
        List<ColumnVector> entries = ((StructVector) maps.elements()).fields();
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < maps.lengths()[row]; i++) {
            map.put(keys.at(entries.get(0), maps.starts()[row] + i), values.at(entries.get(1), maps.starts()[row] + i));
        }
        if (map.size() < maps.lengths()[row]) {
            throw new StaffaException("A map has two keys that are equal as Java values, so one would be lost");
        }
        return Collections.unmodifiableMap(map);
    }
}
