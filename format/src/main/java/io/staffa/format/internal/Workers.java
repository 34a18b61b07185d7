package io.staffa.format.internal;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The threads that decode, sort or encode. With one, tasks run on the caller's. */
public final class Workers implements AutoCloseable {
    public static final Workers NONE = new Workers(1, "");

    private final @Nullable ExecutorService pool;
    private final boolean ownsPool;

    public Workers(int threads, String name) {
        this(threads == 1 ? null : pool(threads, name), true);
    }

    private Workers(@Nullable ExecutorService pool, boolean ownsPool) {
        this.pool = pool;
        this.ownsPool = ownsPool;
    }

    /** Returns the workers that make so many threads together with a caller that runs tasks too. */
    public static Workers beside(int threads, String name) {
        return new Workers(threads == 1 ? null : pool(threads - 1, name), true);
    }

    /** Returns the same threads for a user whose closing does not end them. */
    public Workers lend() {
        return new Workers(pool, false);
    }

    private static final class Worker extends Thread {
        Worker(Runnable task, String name) {
            super(task, name);
            setDaemon(true);
        }
    }

    private static ExecutorService pool(int threads, String name) {
        return Executors.newFixedThreadPool(threads, task -> new Worker(task, name));
    }

    public boolean isParallel() {
        return pool != null;
    }

    public <T> RunnableFuture<T> submit(Callable<T> task) {
        FutureTask<T> future = new FutureTask<>(task);
        if (pool == null) {
            future.run();
        } else {
            pool.execute(future);
        }
        return future;
    }

    /**
     * Runs a task for each number below {@code count}, and throws what the first to fail threw. The caller takes those
     * that no worker has begun, so it never waits behind other work.
     */
    public void forEach(int count, IntConsumer task) {
        if (pool == null || count <= 1) {
            IntStream.range(0, count).forEach(task);
            return;
        }
        List<FutureTask<Boolean>> tasks = IntStream.range(0, count)
                .mapToObj(number -> new FutureTask<>(() -> task.accept(number), true))
                .toList();
        tasks.subList(1, count).forEach(pool::execute);
        tasks.forEach(FutureTask::run);
        tasks.forEach(Futures::await);
    }

    /** Waits for submitted tasks. A worker runs those that have not begun, as its pool would otherwise be a thread short. */
    public static void awaitAll(List<RunnableFuture<?>> tasks) {
        if (Thread.currentThread() instanceof Worker) {
            tasks.forEach(RunnableFuture::run);
        }
        tasks.forEach(Futures::await);
    }

    @Override
    public void close() {
        if (pool != null && ownsPool) {
            pool.shutdownNow();
        }
    }
}
