package io.staffa.tools.internal;

import io.staffa.format.StaffaException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Lets a write undo itself on Ctrl-C. Only its own thread can tell which of a table's files are not committed. */
public final class OrderlyExit {
    /** Past this the JVM exits anyway, and leaves the rest to a vacuum. */
    private static final int MOST_SECONDS = 10;

    private OrderlyExit() {}

    /** Runs a write. If the JVM starts to exit meanwhile, it interrupts the write and waits for it to end. */
    public static void during(Runnable write) {
        Thread writer = Thread.currentThread();
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        Thread hook = new Thread(
                () -> {
                    writer.interrupt();
                    ended.completeOnTimeout(false, MOST_SECONDS, TimeUnit.SECONDS)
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
            ended.complete(true);
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException exiting) {
                // The hook is running, and now ends.
            }
        }
    }
}
