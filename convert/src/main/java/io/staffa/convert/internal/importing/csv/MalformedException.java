package io.staffa.convert.internal.importing.csv;

import io.staffa.format.StaffaException;

/** Text that makes no table, at least with this separator and quoting. */
final class MalformedException extends StaffaException {
    private static final long serialVersionUID = 1L;

    MalformedException(String message) {
        super(message);
    }
}
