package io.staffa.format;

import org.jspecify.annotations.Nullable;

/** A file that cannot be read as Staffa. The message names the file, the fault and its place. */
public final class InvalidFileException extends StaffaException {
    private static final long serialVersionUID = 1L;

    /** What is wrong with the file. */
    public enum Reason {
        /** It is some other kind of file. */
        FOREIGN("is not a Staffa file", "Import it to convert it."),
        /** It starts as a Staffa file, but its end is missing. */
        TRUNCATED("is truncated", "Copy or write it again."),
        /** Some of its bytes are not the ones that were written. */
        DAMAGED("is damaged", "Restore it from a copy or write it again."),
        /** It uses a version or feature that this release does not know. */
        NEWER("was written by a newer Staffa", "Upgrade Staffa to read it.");

        private final String fault;
        private final String remedy;

        Reason(String fault, String remedy) {
            this.fault = fault;
            this.remedy = remedy;
        }
    }

    private final Reason reason;
    private final String location;

    /** Creates the error for the file at {@code location}; {@code detail} says where in it the fault lies. */
    public InvalidFileException(Reason reason, String location, String detail, @Nullable Throwable cause) {
        super(location + " " + reason.fault + ": " + detail + ". " + reason.remedy, cause);
        this.reason = reason;
        this.location = location;
    }

    /** Returns the kind of fault. */
    public Reason reason() {
        return reason;
    }

    /** Returns the file's path or URI. */
    public String location() {
        return location;
    }
}
