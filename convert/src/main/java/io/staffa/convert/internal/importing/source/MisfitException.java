package io.staffa.convert.internal.importing.source;

import io.staffa.format.StaffaException;
import org.jspecify.annotations.Nullable;

/** A value that its column's type cannot hold. */
public final class MisfitException extends StaffaException {
    private static final long serialVersionUID = 1L;

    MisfitException(String message) {
        super(message);
    }

    /** Returns whether a failure is one of these, perhaps wrapped in others that give its place. */
    public static boolean caused(@Nullable Throwable failure) {
        return failure != null && (failure instanceof MisfitException || caused(failure.getCause()));
    }
}
