package io.staffa.reader.internal.scan;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that only spares waiting, done once by whichever thread comes to it first. Its faults are left for a scanner to meet. */
final class Step<T> implements Runnable {
    /** Null if the work failed. */
    final CompletableFuture<@Nullable T> result = new CompletableFuture<>();

    private final Supplier<@Nullable T> work;
    private final AtomicBoolean begun = new AtomicBoolean();

    Step(Supplier<@Nullable T> work) {
        this.work = work;
    }

    @Override
    public void run() {
        if (begun.compareAndSet(false, true)) {
            var unused = CompletableFuture.supplyAsync(work, Runnable::run)
                    .exceptionally(leftForTheScanner -> null)
                    .thenAccept(result::complete);
        }
    }

    /** Does the work, or waits for the thread that does. */
    void await() {
        run();
        result.join();
    }
}
