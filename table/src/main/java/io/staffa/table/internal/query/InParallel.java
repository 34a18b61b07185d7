package io.staffa.table.internal.query;

import io.staffa.format.internal.Futures;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs a step for each of many files at once, as each mostly waits for storage. */
public final class InParallel {
    private static final int THREADS = 16;

    private InParallel() {}

    /** Returns the results in order. On a failure it waits for the steps under way, and throws the first. */
    public static <T> List<T> map(int count, IntFunction<T> step) {
        if (count == 1) {
            return List.of(step.apply(0));
        }
        ExecutorService executor = Executors.newFixedThreadPool(THREADS);
        AtomicBoolean failed = new AtomicBoolean();
        List<CompletableFuture<Optional<T>>> results = IntStream.range(0, count)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> failed.get() ? Optional.<T>empty() : Optional.of(step.apply(i)), executor))
                .toList();
        try {
            return results.stream()
                    .map(result -> Futures.await(result).orElseThrow())
                    .toList();
        } finally {
            failed.set(true);
            executor.shutdown();
            results.forEach(
                    result -> result.exceptionally(failure -> Optional.empty()).join());
        }
    }
}
