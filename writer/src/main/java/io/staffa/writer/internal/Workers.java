package io.staffa.writer.internal;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The threads that encode. With one, tasks run on the caller's. */
final class Workers implements AutoCloseable {
    private final @Nullable ExecutorService pool;

    Workers(int threads) {
        pool = threads == 1
                ? null
                : Executors.newFixedThreadPool(threads, task -> {
                    Thread thread = new Thread(task, "staffa-writer");
                    thread.setDaemon(true);
                    return thread;
                });
    }

    boolean isParallel() {
        return pool != null;
    }

    <T> Future<T> submit(Callable<T> task) {
        FutureTask<T> future = new FutureTask<>(task);
        if (pool == null) {
            future.run();
        } else {
            pool.execute(future);
        }
        return future;
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.shutdownNow();
        }
    }
}
