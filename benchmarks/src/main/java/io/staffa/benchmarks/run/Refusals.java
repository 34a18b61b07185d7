package io.staffa.benchmarks.run;

import io.staffa.format.StaffaException;
import java.util.OptionalDouble;

/** Makes a query that does not fit in memory a finding of the run, and not its end. */
public final class Refusals {
    /** Stands in a report in place of the time. */
    public static final String REFUSED = "refused";

    private Refusals() {}

    /** Returns the milliseconds of some work, or nothing if it needs more than its memory budget or the heap. */
    public static OptionalDouble millis(Rounds.Sample work) throws Exception {
        try {
            return OptionalDouble.of(work.millis());
        } catch (StaffaException | OutOfMemoryError e) {
            if (e instanceof StaffaException && !String.valueOf(e.getMessage()).contains("memory budget")) {
                throw e;
            }
            System.err.println(e);
            return OptionalDouble.empty();
        }
    }
}
