package io.staffa.tools.internal;

import io.staffa.format.StaffaException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Lets a write undo itself on Ctrl-C. Only its own thread can tell which of a table's files are not committed. */
public final class OrderlyExit {
    /** Past this the JVM exits anyway, and leaves the rest to a vacuum. */
    private static final int MOST_SECONDS = 10;

    private static final CompletableFuture<Boolean> REPORTED = new CompletableFuture<>();

    private OrderlyExit() {}

    /** Lets an exit that waits for a write go on, now that the command has said how it ended. */
    public static void reported() {
        REPORTED.complete(true);
    }

    /**
     * Runs a write. If the JVM starts to exit meanwhile, it interrupts the write and waits for {@link #reported}. The
     * write may have committed, and a user who is not told would run it again.
     */
    public static void during(Runnable write) {
        Thread writer = Thread.currentThread();
        Thread hook = new Thread(
                () -> {
                    writer.interrupt();
                    REPORTED.completeOnTimeout(false, MOST_SECONDS, TimeUnit.SECONDS)
                            .join();
                },
                "staffa-exit");
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            throw new StaffaException("Interrupted", exiting);
        }
        try {
            write.run();
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException exiting) {
                // The hook is running, and waits for the report.
            }
        }
    }
}
