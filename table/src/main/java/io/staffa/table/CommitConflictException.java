package io.staffa.table;

import io.staffa.format.StaffaException;

/** Another writer changed the table first. This change did nothing, and can be run again. */
public final class CommitConflictException extends StaffaException {
    private static final long serialVersionUID = 1L;

    /** Creates the failure for the table at a location. */
    public CommitConflictException(String location) {
        super("Another writer changed " + location + " meanwhile, so this change was not made. Run it again");
    }

    /** Creates the failure of a change that suited the table until another writer changed it. */
    public CommitConflictException(String location, StaffaException collision) {
        super(
                "Another writer changed " + location + " meanwhile, so this change was not made. "
                        + collision.getMessage(),
                collision);
    }
}
