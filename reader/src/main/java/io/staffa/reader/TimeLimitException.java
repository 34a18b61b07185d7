package io.staffa.reader;

import io.staffa.format.StaffaException;
import java.time.Duration;

/** A query ran past its {@link Scan#timeLimit}, and has ended. */
public final class TimeLimitException extends StaffaException {
    private static final long serialVersionUID = 1L;

    /** Creates the failure of a query that had so long. */
    public TimeLimitException(Duration limit) {
        super("The query took longer than its limit of " + limit.toMillis() + " ms");
    }
}
