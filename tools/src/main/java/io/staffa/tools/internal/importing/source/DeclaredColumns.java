package io.staffa.tools.internal.importing.source;

import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import org.jspecify.annotations.Nullable;

/** The columns whose types {@code --schema} gives, which may be none. */
public record DeclaredColumns(@Nullable Schema schema) {
    public static final DeclaredColumns NONE = new DeclaredColumns(null);

    /** Returns the column's declaration, under the input's own spelling of its name. */
    public @Nullable Field find(String name) {
        if (schema == null || !schema.contains(name)) {
            return null;
        }
        Field field = schema.field(name);
        return new Field(name, field.type(), field.nullable());
    }

    /** Refuses a declared column that the input lacks, as it is likely a typing mistake. */
    public void requireIn(Schema input) {
        try {
            if (schema != null) {
                schema.names().forEach(input::positionOf);
            }
        } catch (StaffaException e) {
            throw new StaffaException("--schema: " + e.getMessage(), e);
        }
    }
}
