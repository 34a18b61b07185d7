package io.staffa.benchmarks.contender.parquet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Work side by side, on threads that stay for the next query. */
final class Tasks {
    private static final Map<Integer, Executor> POOLS = new ConcurrentHashMap<>();

    private Tasks() {}

    interface Task<T, R> {
        R apply(T item) throws IOException;
    }

    static Executor pool(int threads) {
        return Executors.newFixedThreadPool(threads, work -> {
            Thread thread = new Thread(work, "parquet");
            thread.setDaemon(true);
            return thread;
        });
    }

    static <T, R> List<R> map(List<T> items, int threads, Task<T, R> task) {
        return map(items, threads, item -> {}, task);
    }

    /** Returns each item's result. An item is prepared by the caller's thread, while earlier ones are worked on. */
    static <T, R> List<R> map(List<T> items, int threads, Consumer<T> preparation, Task<T, R> task) {
        Executor pool = POOLS.computeIfAbsent(threads, Tasks::pool);
        List<CompletableFuture<R>> results = items.stream()
                .map(item -> {
                    preparation.accept(item);
                    return CompletableFuture.supplyAsync(() -> unchecked(task, item), pool);
                })
                .toList();
        return results.stream().map(CompletableFuture::join).toList();
    }

    private static <T, R> R unchecked(Task<T, R> task, T item) {
        try {
            return task.apply(item);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
