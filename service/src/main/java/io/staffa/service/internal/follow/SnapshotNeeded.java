package io.staffa.service.internal.follow;

/** The stream cannot bring the table up to date. The message says why, as a clause. */
final class SnapshotNeeded extends RuntimeException {
    private static final long serialVersionUID = 1L;

    SnapshotNeeded(String reason) {
        super(reason);
    }
}
