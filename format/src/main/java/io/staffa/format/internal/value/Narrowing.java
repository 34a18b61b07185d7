package io.staffa.format.internal.value;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import java.util.ArrayList;
import java.util.List;

/** Leaves struct fields out of types, at any depth, so that they need not be read. */
public final class Narrowing {
    private Narrowing() {}

    /**
     * Returns a stored type with only the struct fields that a wanted type names too. A struct keeps its first field if
     * it would have none, and a map's keys stay whole, as they must stay distinct.
     */
    public static DataType toFieldsOf(DataType stored, DataType wanted) {
        if (stored.kind() != wanted.kind() || stored.equals(wanted)) {
            return stored;
        }
        return switch (stored.kind()) {
            case ARRAY -> DataType.array(toFieldsOf(stored.elementType(), wanted.elementType()));
            case MAP -> DataType.map(stored.keyType(), toFieldsOf(stored.valueType(), wanted.valueType()));
            case STRUCT -> DataType.struct(toFieldsOf(stored.fields(), wanted.fields()));
            default -> stored;
        };
    }

    /** Returns the columns or fields that a wanted schema names, in its order, each narrowed to its type there. */
    public static Schema select(Schema stored, Schema wanted) {
        return Schema.of(wanted.fields().stream()
                .map(field -> narrowed(stored.field(field.name()), field))
                .toList());
    }

    private static Schema toFieldsOf(Schema stored, Schema wanted) {
        List<Field> kept = new ArrayList<>();
        for (Field field : stored.fields()) {
            int position = wanted.find(List.of(field.name()));
            if (position >= 0) {
                kept.add(narrowed(field, wanted.field(position)));
            }
        }
        return kept.isEmpty() ? stored.select(0) : Schema.of(kept);
    }

    private static Field narrowed(Field stored, Field wanted) {
        return new Field(stored.name(), toFieldsOf(stored.type(), wanted.type()), stored.nullable());
    }
}
