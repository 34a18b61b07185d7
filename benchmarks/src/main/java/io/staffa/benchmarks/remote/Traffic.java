package io.staffa.benchmarks.remote;

import java.util.concurrent.locks.LockSupport;

/** The requests of one measurement. It counts them, and holds each back as a network would. Thread-safe. */
final class Traffic {
    /** A thread that wakes late may make up for so long, as a socket's buffer would have filled meanwhile. */
    private static final long BUFFERED_NANOS = 2_000_000;

    private final Network network;
    private long freeAt = System.nanoTime();
    private int requests;
    private int unfinished;
    private int roundTrips;
    private long bytes;

    /**
     * What was sent and received.
     *
     * @param roundTrips the longest chain of requests of which each began after the one before had ended
     * @param bytes those of the bodies, in both directions
     */
    record Counts(int requests, int roundTrips, long bytes) {}

    Traffic(Network network) {
        this.network = network;
    }

    /** Starts a request, and waits for its latency. */
    Request begin() {
        Request request;
        synchronized (this) {
            requests++;
            unfinished++;
            request = new Request(roundTrips + 1);
        }
        waitUntil(System.nanoTime() + (long) (network.latencyMillis() * 1e6));
        return request;
    }

    /** Waits for the requests that are still under way, so that reading ahead in vain counts too. */
    synchronized Counts counts() throws InterruptedException {
        while (unfinished > 0) {
            wait();
        }
        return new Counts(requests, roundTrips, bytes);
    }

    /** One request, on a connection of its own. */
    final class Request {
        private final int placeInChain;
        private boolean ended;

        private Request(int placeInChain) {
            this.placeInChain = placeInChain;
        }

        /** Counts bytes that set out at one time, waits until they can have arrived, and returns when that is. */
        long carry(long count, long startNanos) {
            long ownArrival = startNanos + nanos(count, network.connectionBandwidth());
            long sharedArrival;
            synchronized (Traffic.this) {
                bytes += count;
                freeAt = Math.max(freeAt, System.nanoTime() - BUFFERED_NANOS) + nanos(count, network.totalBandwidth());
                sharedArrival = freeAt;
            }
            long arrival = Math.max(ownArrival, sharedArrival);
            waitUntil(arrival);
            return arrival;
        }

        /** Does nothing the second time. */
        void end() {
            synchronized (Traffic.this) {
                if (!ended) {
                    ended = true;
                    unfinished--;
                    roundTrips = Math.max(roundTrips, placeInChain);
                    Traffic.this.notifyAll();
                }
            }
        }
    }

    private static long nanos(long bytes, double megabytesPerSecond) {
        return (long) (bytes * 1e3 / megabytesPerSecond);
    }

    private static void waitUntil(long nanos) {
        while (System.nanoTime() < nanos && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(nanos - System.nanoTime());
        }
    }
}
