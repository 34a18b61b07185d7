package io.staffa.format.internal.bytes;

import io.staffa.format.InvalidFileException;

/** Bytes that break the format. Whoever knows the file and the place turns it into the public error. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final InvalidFileException.Reason reason;

    public MalformedException(String fault) {
        this(InvalidFileException.Reason.DAMAGED, fault);
    }

    private MalformedException(InvalidFileException.Reason reason, String fault) {
        super(fault);
        this.reason = reason;
    }

    /** Returns the fault for a well-formed feature that this release does not know. */
    public static MalformedException unknown(String feature) {
        return new MalformedException(InvalidFileException.Reason.NEWER, "unknown " + feature);
    }

    public static void check(boolean condition, String fault) {
        if (!condition) {
            throw new MalformedException(fault);
        }
    }

    public InvalidFileException.Reason reason() {
        return reason;
    }
}
