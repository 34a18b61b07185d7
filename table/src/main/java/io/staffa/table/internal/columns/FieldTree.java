package io.staffa.table.internal.columns;

import static java.util.Objects.requireNonNull;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Walks a schema's columns and struct fields at every depth, each before those inside it. A field's path is the names on
 * the way to it, in lower case. Arrays and a map's values add no step to it.
 */
public final class FieldTree {
    /** The step into a map's keys. */
    static final String KEY = "\0key";

    /** Gives what takes a field's place, or null to leave it out. */
    public interface Edit {
        /** The last argument is the path of what holds the field, under the names that the edit has given. */
        @Nullable
        Field apply(List<String> path, Field field, List<String> within);
    }

    private FieldTree() {}

    public static Map<List<String>, Field> fieldsOf(Schema schema) {
        Map<List<String>, Field> fields = new LinkedHashMap<>();
        edit(schema, (path, field, within) -> {
            fields.put(path, field);
            return field;
        });
        return fields;
    }

    /** Returns the schema that an edit leaves, or null if that is nothing. A struct goes with its last field. */
    public static @Nullable Schema edit(Schema schema, Edit edit) {
        return edit(schema, List.of(), List.of(), edit);
    }

    /** Returns a schema with one field changed. */
    public static Schema change(Schema schema, List<String> changed, UnaryOperator<Field> change) {
        return requireNonNull(
                edit(schema, (path, field, within) -> path.equals(changed) ? change.apply(field) : field));
    }

    public static List<String> child(List<String> path, String name) {
        List<String> longer = new ArrayList<>(path);
        longer.add(name.toLowerCase(Locale.ROOT));
        return longer;
    }

    private static @Nullable Schema edit(Schema schema, List<String> parent, List<String> within, Edit edit) {
        List<Field> fields = new ArrayList<>();
        for (Field field : schema.fields()) {
            List<String> path = child(parent, field.name());
            Field edited = edit.apply(path, field, within);
            DataType type = edited == null ? null : edit(edited.type(), path, child(within, edited.name()), edit);
            if (edited != null && type != null) {
                fields.add(new Field(edited.name(), type, edited.nullable()));
            }
        }
        return fields.isEmpty() ? null : fields.equals(schema.fields()) ? schema : Schema.of(fields);
    }

    private static @Nullable DataType edit(DataType type, List<String> path, List<String> within, Edit edit) {
        return switch (type.kind()) {
            case STRUCT -> {
                Schema fields = edit(type.fields(), path, within, edit);
                yield fields == null ? null : DataType.struct(fields);
            }
            case ARRAY -> {
                DataType element = edit(type.elementType(), path, within, edit);
                yield element == null ? null : DataType.array(element);
            }
            case MAP -> {
                DataType key = edit(type.keyType(), child(path, KEY), child(within, KEY), edit);
                DataType value = edit(type.valueType(), path, within, edit);
                yield key == null || value == null ? null : DataType.map(key, value);
            }
            default -> type;
        };
    }
}
