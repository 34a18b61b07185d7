package io.staffa.table;

import io.staffa.testdata.RemoteStorage.Read;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Counts round trips: it holds reads back until no more come, and then lets all go together. */
final class Lockstep implements Consumer<Read> {
    private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

    private int trips;
    private long lastArrival;

    @Override
    public synchronized void accept(Read read) {
        lastArrival = System.nanoTime();
        for (int own = trips; own == trips; ) {
            long left = lastArrival + QUIET_NANOS - System.nanoTime();
            if (left <= 0) {
                trips++;
                notifyAll();
            } else {
                try {
                    TimeUnit.NANOSECONDS.timedWait(this, left);
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
    }

    synchronized int trips() {
        return trips;
    }
}
