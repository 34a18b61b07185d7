package io.staffa.format;

import io.staffa.format.internal.DeclarationParser;

/** A named, typed column. */
public record Field(String name, DataType type, boolean nullable) {
    public Field {
        if (name.isEmpty()) {
            throw new StaffaException("A column name cannot be empty");
        }
    }

    /** Returns a column that may hold NULL. */
    public static Field of(String name, DataType type) {
        return new Field(name, type, true);
    }

    /** Returns a NOT NULL column. */
    public static Field required(String name, DataType type) {
        return new Field(name, type, false);
    }

    @Override
    public String toString() {
        return DeclarationParser.quote(name) + " " + type + (nullable ? "" : " NOT NULL");
    }
}
