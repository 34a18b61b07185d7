package io.staffa.reader.internal.scan;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import org.jspecify.annotations.Nullable;

/** Turns an execution's matches into a query's rows. Each serves one execution. */
public interface Operator {
    Schema schema();

    /** Returns the next rows, never none, or null at the end. */
    @Nullable
    Batch next(Execution execution);
}
