package io.staffa.format;

import org.jspecify.annotations.Nullable;

/** A failure whose message names its cause: a bad value, schema, option or query, or a storage fault. */
public class StaffaException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure with a message fit to show to a user. */
    public StaffaException(String message) {
        super(message);
    }

    /** Creates a failure with a message fit to show to a user, and what led to it. */
    public StaffaException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
