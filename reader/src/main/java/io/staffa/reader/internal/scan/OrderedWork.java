package io.staffa.reader.internal.scan;

import io.staffa.format.StaffaException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works on items on several threads, a bounded way ahead of the caller, who gets the results in order. The caller is
 * one of the threads: it takes on an item rather than wait. A helper that is far enough ahead leaves rather than
 * waits, so work that is abandoned holds no thread.
 */
final class OrderedWork<T> implements AutoCloseable {
    interface Step<T> {
        /**
         * Returns an item's result, or null if it has none.
         *
         * @param lane a number below that of the threads, which no other step has meanwhile; the caller's is 0
         */
        @Nullable
        T apply(long item, int lane);
    }

    private static final class Task<T> {
        final long item;
        boolean done;

        @Nullable
        T result;

        @Nullable
        Throwable failure;

        Task(long item) {
            this.item = item;
        }
    }

    private final int mostAhead;
    private final PrimitiveIterator.OfLong items;
    private final Step<T> step;
    private final Deque<Task<T>> ahead = new ArrayDeque<>();
    private final Deque<Integer> freeLanes = new ArrayDeque<>();
    private int running;
    private boolean stopped;

    OrderedWork(int threads, int mostAhead, PrimitiveIterator.OfLong items, Step<T> step) {
        this.mostAhead = mostAhead;
        this.items = items;
        this.step = step;
        IntStream.range(1, threads).forEach(freeLanes::add);
    }

    /** Returns the next result, or null at the end. */
    @Nullable
    T next() {
        while (true) {
            Task<T> own;
            synchronized (this) {
                while (!ahead.isEmpty() && ahead.element().done) {
                    T result = outcomeOf(ahead.remove());
                    if (result != null) {
                        callHelpers();
                        return result;
                    }
                }
                own = claim();
                if (own != null) {
                    callHelpers();
                } else if (ahead.isEmpty()) {
                    return null;
                } else {
                    awaitProgress();
                }
            }
            if (own != null) {
                run(own, 0);
            }
        }
    }

    private static <T> @Nullable T outcomeOf(Task<T> task) {
        if (task.failure instanceof Error error) {
            throw error;
        }
        if (task.failure instanceof RuntimeException failure) {
            throw failure;
        }
        return task.result;
    }

    private void awaitProgress() {
        try {
            while (!ahead.element().done) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StaffaException("Interrupted", e);
        }
    }

    private boolean hasWork() {
        return !stopped && ahead.size() < mostAhead && items.hasNext();
    }

    private void callHelpers() {
        while (!freeLanes.isEmpty() && hasWork()) {
            int lane = freeLanes.pop();
            Helpers.POOL.execute(() -> help(lane));
        }
    }

    private void help(int lane) {
        for (Task<T> task = claimOrLeave(lane); task != null; task = claimOrLeave(lane)) {
            run(task, lane);
        }
    }

    private synchronized @Nullable Task<T> claimOrLeave(int lane) {
        Task<T> task = claim();
        if (task == null) {
            freeLanes.push(lane);
        }
        return task;
    }

    private @Nullable Task<T> claim() {
        if (!hasWork()) {
            return null;
        }
        Task<T> task = new Task<>(items.nextLong());
        ahead.add(task);
        running++;
        return task;
    }

    private void run(Task<T> task, int lane) {
        try {
            task.result = step.apply(task.item, lane);
        } catch (RuntimeException | Error e) {
            task.failure = e;
        }
        synchronized (this) {
            task.done = true;
            stopped |= task.failure != null;
            running--;
            notifyAll();
        }
    }

    /** Waits for the steps under way, even if interrupted, as what they use goes to other queries. */
    @Override
    public synchronized void close() {
        stopped = true;
        boolean interrupted = false;
        while (running > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        ahead.clear();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
