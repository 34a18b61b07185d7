package io.staffa.service.internal.cluster;

import io.netty.util.concurrent.DefaultThreadFactory;
import io.staffa.format.StaffaException;
import java.lang.System.Logger;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Work that a thread of its own does whenever it is due, and again after a failure. */
final class Chore implements AutoCloseable {
    private static final long RETRY_SECONDS = 1;
    private static final Logger LOG = System.getLogger(Chore.class.getName());

    private final Semaphore due = new Semaphore(0);
    private volatile boolean closed;

    void start(String name, Runnable work) {
        new DefaultThreadFactory(name, true).newThread(() -> repeat(work)).start();
    }

    /** Has the work begin once more. Calls that come while it runs count as one. */
    void request() {
        due.release();
    }

    /** Lets a run finish, since an interrupt would close the files that it shares with queries. */
    @Override
    public void close() {
        closed = true;
        request();
    }

    private void repeat(Runnable work) {
        boolean failing = false;
        while (awaitTurn(failing)) {
            try {
                work.run();
                failing = false;
            } catch (RuntimeException | Error e) {
                if (!failing && !closed) {
                    LOG.log(
                            Logger.Level.WARNING,
                            "The node goes on with what it knows of the cluster, and keeps trying. "
                                    + (e instanceof StaffaException ? e.getMessage() : e));
                }
                failing = true;
            }
        }
    }

    private boolean awaitTurn(boolean failing) {
        try {
            var unused = due.tryAcquire(failing ? RETRY_SECONDS : Long.MAX_VALUE, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            return false;
        }
        due.drainPermits();
        return !closed;
    }
}
