package io.staffa.tools.internal.duckdb.arrow;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the first failure of Staffa's code under a call from DuckDB, which would pass on only a mangled message. Thread-safe. */
public final class Callbacks {
    private final AtomicReference<@Nullable Throwable> first = new AtomicReference<>();

    public <T> T call(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            first.compareAndSet(null, e);
            throw e;
        }
    }

    /** Throws that failure, if there was one. */
    public void rethrow() {
        Throwable failure = first.get();
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        }
    }

    /** As {@link #rethrow}, if it is the failure that one of DuckDB's messages tells of. */
    public void rethrowIfIn(String message) {
        Throwable failure = first.get();
        if (failure != null && message.contains(String.valueOf(failure.getMessage()))) {
            rethrow();
        }
    }
}
