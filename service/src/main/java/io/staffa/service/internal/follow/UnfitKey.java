package io.staffa.service.internal.follow;

import io.staffa.format.StaffaException;

/** PostgreSQL cannot name a table's changed rows by a primary key. If such a table is published, its UPDATEs may fail. */
final class UnfitKey extends StaffaException {
    private static final long serialVersionUID = 1L;

    UnfitKey(String message) {
        super(message);
    }
}
