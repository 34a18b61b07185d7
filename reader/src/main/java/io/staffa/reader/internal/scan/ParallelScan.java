package io.staffa.reader.internal.scan;

import io.staffa.format.internal.Futures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works on blocklets on several threads, a bounded way ahead of the caller, who gets the results in file order. The
 * caller is one of the threads: it takes on a blocklet rather than wait, which saves a wake-up for each.
 */
final class ParallelScan<T> implements AutoCloseable {
    /** So many more blocklets than threads are under way, so that a slow one does not idle the rest. */
    static final int SPARE_BLOCKLETS = 2;

    private record Outcome<T>(@Nullable T result, Counters counters, Optional<String> filterOrder) {}

    private final WorkspacePool pool;
    private final ScanPlan plan;
    private final Function<Scanner, T> work;
    private final Counters counters;
    private final List<Thread> threads = new ArrayList<>();
    private final ThreadPoolExecutor executor;
    private final Queue<Scanner> idle = new ConcurrentLinkedQueue<>();
    private final Deque<Future<Outcome<T>>> ahead = new ArrayDeque<>();
    private final int mostAhead;
    private int nextBlocklet;
    private Optional<String> filterOrder = Optional.empty();

    ParallelScan(WorkspacePool pool, ScanPlan plan, int threadCount, Function<Scanner, T> work, Counters counters) {
        this.pool = pool;
        this.plan = plan;
        this.work = work;
        this.counters = counters;
        this.mostAhead = threadCount + SPARE_BLOCKLETS;
        this.nextBlocklet = plan.firstBlocklet;
        this.executor = new ThreadPoolExecutor(
                threadCount - 1, threadCount - 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), this::newThread);
        // So that a result that is never closed leaves no threads behind.
        executor.allowCoreThreadTimeOut(true);
    }

    @Nullable
    T next() {
        while (true) {
            while (ahead.size() < mostAhead && nextBlocklet < plan.endBlocklet) {
                int blocklet = nextBlocklet++;
                ahead.add(executor.submit(() -> run(blocklet)));
            }
            if (ahead.isEmpty()) {
                return null;
            }
            Runnable waiting =
                    ahead.element().isDone() ? null : executor.getQueue().poll();
            if (waiting != null) {
                waiting.run();
                continue;
            }
            Outcome<T> outcome = Futures.await(ahead.remove());
            counters.add(outcome.counters);
            filterOrder = filterOrder.or(outcome::filterOrder);
            if (outcome.result != null) {
                return outcome.result;
            }
        }
    }

    Optional<String> filterOrder() {
        return filterOrder;
    }

    private Outcome<T> run(int blocklet) {
        Scanner scanner = Objects.requireNonNullElseGet(idle.poll(), () -> new Scanner(pool.take(), plan));
        try {
            T result = scanner.open(blocklet) ? work.apply(scanner) : null;
            Outcome<T> outcome = new Outcome<>(
                    result,
                    scanner.takeCounters(),
                    blocklet < plan.firstBlocklet + mostAhead ? scanner.filterOrder() : Optional.empty());
            idle.add(scanner);
            return outcome;
        } catch (RuntimeException | Error e) {
            // Its cursors may be anywhere, so no other blocklet gets it.
            pool.giveBack(scanner.workspace());
            throw e;
        }
    }

    private synchronized Thread newThread(Runnable task) {
        Thread thread = new Thread(task, "staffa-scan");
        thread.setDaemon(true);
        threads.removeIf(old -> old.getState() == Thread.State.TERMINATED);
        threads.add(thread);
        return thread;
    }

    /** Waits for the blocklets under way, even if interrupted, as their workspaces go to other queries. */
    @Override
    public void close() {
        ahead.forEach(future -> future.cancel(false));
        ahead.clear();
        executor.shutdown();
        boolean interrupted = false;
        for (boolean ended = false; !ended; ) {
            try {
                ended = executor.awaitTermination(1, TimeUnit.MINUTES);
                for (Thread thread : ended ? threads : List.<Thread>of()) {
                    thread.join();
                }
            } catch (InterruptedException e) {
                interrupted = true;
                ended = false;
            }
        }
        idle.forEach(scanner -> pool.giveBack(scanner.workspace()));
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
