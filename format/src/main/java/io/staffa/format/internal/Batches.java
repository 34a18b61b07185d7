package io.staffa.format.internal;

import io.staffa.format.Batch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows, a batch at a time. Not thread-safe. */
@FunctionalInterface
public interface Batches extends AutoCloseable {
    /** Returns the next rows, which are valid until the next call, or null at the end. */
    @Nullable
    Batch next();

    /** Hands over the remaining rows, and closes. */
    default void drainTo(Consumer<Batch> target) {
        try {
            for (Batch rows = next(); rows != null; rows = next()) {
                target.accept(rows);
            }
        } finally {
            close();
        }
    }

    @Override
    default void close() {}
}
