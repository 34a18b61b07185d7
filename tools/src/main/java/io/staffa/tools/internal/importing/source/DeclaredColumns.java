package io.staffa.tools.internal.importing.source;

import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns whose types {@code --schema} gives, which may be none. */
public record DeclaredColumns(@Nullable Schema schema) {
    public static final DeclaredColumns NONE = new DeclaredColumns(null);

    /** Returns the column's declaration, under the input's own spelling of its name. */
    public @Nullable Field find(String name) {
        if (schema == null || schema.find(List.of(name)) < 0) {
            return null;
        }
        Field field = schema.field(name);
        return new Field(name, field.type(), field.nullable());
    }

    /** Returns the declarations of all but these columns. */
    public DeclaredColumns without(List<String> names) {
        if (schema == null) {
            return this;
        }
        List<Field> kept = schema.fields().stream()
                .filter(field -> names.stream().noneMatch(field.name()::equalsIgnoreCase))
                .toList();
        return kept.isEmpty() ? NONE : new DeclaredColumns(Schema.of(kept));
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
            throw new StaffaException("--schema: " + e.getMessage(), e);
        }
    }
}
