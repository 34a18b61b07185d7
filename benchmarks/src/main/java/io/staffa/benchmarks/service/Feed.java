package io.staffa.benchmarks.service;

import io.staffa.benchmarks.service.Changes.Commit;
import java.sql.SQLException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Commits changes at a steady rate, on a thread of its own, until it is closed. */
final class Feed implements AutoCloseable {
    private static final int CHANGES_PER_SECOND = 1000;
    static final int COMMITS_PER_SECOND = CHANGES_PER_SECOND / Changes.PER_TRANSACTION;

    private final Changes changes;
    private final BlockingQueue<Commit> commits = new LinkedBlockingQueue<>();
    private final FutureTask<Double> rate = new FutureTask<>(this::run);
    private volatile boolean isStopping;

    Feed(Changes changes) {
        this.changes = changes;
        new Thread(rate, "feed").start();
    }

    /** Makes {@link #nextCommit} skip all that have been made so far. */
    void skipCommits() {
        commits.clear();
    }

    Commit nextCommit() throws InterruptedException, ExecutionException {
        while (!rate.isDone()) {
            Commit commit = commits.poll(1, TimeUnit.SECONDS);
            if (commit != null) {
                return commit;
            }
        }
        throw new IllegalStateException("The feed has stopped, at " + rate.get() + " changes a second");
    }

    /** Returns the changes a second that it achieved. */
    double stop() throws ExecutionException {
        isStopping = true;
        try {
            return rate.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ExecutionException(e);
        }
    }

    @Override
    public void close() throws ExecutionException {
        stop();
    }

    /** It keeps to a timetable, so a slow commit does not lower the rate. */
    private double run() throws SQLException, InterruptedException {
        long start = System.nanoTime();
        long count = 0;
        do {
            commits.add(changes.commit());
            count++;
            TimeUnit.NANOSECONDS.sleep(
                    start + TimeUnit.SECONDS.toNanos(count) / COMMITS_PER_SECOND - System.nanoTime());
        } while (!isStopping);
        return count * Changes.PER_TRANSACTION * 1e9 / (System.nanoTime() - start);
    }
}
