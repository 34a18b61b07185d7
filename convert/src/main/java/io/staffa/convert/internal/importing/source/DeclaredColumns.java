package io.staffa.convert.internal.importing.source;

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
 */
public record DeclaredColumns(
        @Nullable Schema schema, @Nullable Schema table) {
    public static final DeclaredColumns NONE = new DeclaredColumns(null);

    public DeclaredColumns(@Nullable Schema schema) {
        this(schema, null);
    }

    /** Returns the column's declaration, under the input's own spelling of its name. */
    public @Nullable Field find(String name) {
        Field given = find(name, schema);
        return given == null ? find(name, table) : given;
    }

    /** Returns whether {@code Importer.schema} declares a column. */
    public boolean gives(String name) {
        return find(name, schema) != null;
    }

    /** Returns whether a column is a struct that only the table declares, so the input may have other fields. */
    public boolean isTablesStruct(String name) {
        Field field = find(name, table);
        return field != null && field.type().kind() == TypeKind.STRUCT && !gives(name);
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
        return new DeclaredColumns(kept.isEmpty() ? null : Schema.of(kept), table);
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
