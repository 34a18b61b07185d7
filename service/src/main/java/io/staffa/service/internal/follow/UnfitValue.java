package io.staffa.service.internal.follow;

import io.staffa.format.Field;
import io.staffa.format.StaffaException;

/** A column's type cannot hold one of the source's values. */
final class UnfitValue extends StaffaException {
    private static final long serialVersionUID = 1L;

    UnfitValue(Field column, RuntimeException cause) {
        this(column, cause, "Correct it in PostgreSQL");
    }

    UnfitValue(Field column, RuntimeException cause, String remedy) {
        super(
                "The column " + Sql.quoted(column.name()) + " has a value that " + column.type() + " cannot hold ("
                        + cause.getMessage() + "). " + remedy + ", or name the column in --as-text or --skip-column",
                cause);
    }
}
