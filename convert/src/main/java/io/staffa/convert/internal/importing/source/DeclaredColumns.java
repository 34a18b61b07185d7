package io.staffa.convert.internal.importing.source;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns whose types are not inferred.
 *
 * @param schema those that {@code Importer.schema} gives, which the input must have
 * @param table those of the table that is appended to, which the input may lack and {@code Importer.schema} overrides
 * @param untyped those of the table's that are inferred all the same
 */
public record DeclaredColumns(
        @Nullable Schema schema, @Nullable Schema table, UntypedColumns untyped) {
    public static final DeclaredColumns NONE = new DeclaredColumns(null);

    public DeclaredColumns(@Nullable Schema schema) {
        this(schema, null, UntypedColumns.NONE);
    }

    /** Returns the column's declaration, under the input's own spelling of its name. */
    public @Nullable Field find(String name) {
        Field given = find(name, schema);
        return given == null && !untyped.has(name) ? find(name, table) : given;
    }

    /** Returns whether {@code Importer.schema} declares a column. */
    public boolean gives(String name) {
        return find(name, schema) != null;
    }

    /**
     * Returns the fields of the structs in a column that only the table declares, so that the input may have others. The
     * structs may lie in arrays, or be a map's values. Any other column gives null.
     */
    public @Nullable DeclaredColumns tablesFields(String name) {
        Field field = find(name, table);
        if (field == null || gives(name)) {
            return null;
        }
        DataType type = field.type();
        while (type.kind().isList()) {
            type = type.kind() == TypeKind.MAP ? type.valueType() : type.elementType();
        }
        return type.kind() == TypeKind.STRUCT ? new DeclaredColumns(null, type.fields(), untyped.inside(name)) : null;
    }

    private static @Nullable Field find(String name, @Nullable Schema columns) {
        int position = columns == null ? -1 : columns.find(List.of(name));
        if (columns == null || position < 0) {
            return null;
        }
        Field field = columns.field(position);
        return new Field(name, field.type(), field.nullable());
    }

    /** Returns these declarations, with some columns left out of {@code Importer.schema}. */
    public DeclaredColumns without(List<String> names) {
        if (schema == null) {
            return this;
        }
        List<Field> kept = schema.fields().stream()
                .filter(field -> names.stream().noneMatch(field.name()::equalsIgnoreCase))
                .toList();
        return new DeclaredColumns(kept.isEmpty() ? null : Schema.of(kept), table, untyped);
    }

    /** Refuses a declared column that the input lacks, as it is likely a typing mistake. */
    public void requireIn(Schema input) {
        try {
            if (schema != null) {
                for (String name : schema.names()) {
                    if (input.positionOf(name) >= input.size()) {
                        throw new StaffaException("\"" + name + "\" is a field of a struct. Declare the whole column");
                    }
                }
            }
        } catch (StaffaException e) {
            throw new StaffaException("Importer.schema: " + e.getMessage(), e);
        }
    }
}
