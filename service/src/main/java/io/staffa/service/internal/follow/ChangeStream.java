package io.staffa.service.internal.follow;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.replication.LogSequenceNumber;
import org.postgresql.replication.PGReplicationStream;

/** A slot's messages. A thread of its own reports to the server, which would otherwise hang up during a long commit. */
final class ChangeStream implements AutoCloseable {
    private static final int STATUS_MILLIS = 250;

    /** The driver makes its own interval the socket's timeout, and loses its place if that strikes within a message. */
    private static final int DRIVER_STATUS_MINUTES = 5;

    private final PGReplicationStream stream;
    private final ScheduledExecutorService reporter;
    private @Nullable SQLException failure;

    ChangeStream(Slot slot, long position) throws SQLException {
        stream = slot.replication()
                .unwrap(PGConnection.class)
                .getReplicationAPI()
                .replicationStream()
                .logical()
                .withSlotName(slot.name())
                .withStartPosition(LogSequenceNumber.valueOf(position))
                .withSlotOption("proto_version", 1)
                .withSlotOption("publication_names", slot.name())
                .withStatusInterval(DRIVER_STATUS_MINUTES, TimeUnit.MINUTES)
                .withAutomaticFlush(false)
                .start();
        reporter = Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "staffa-follow-status"));
        var unused = reporter.scheduleWithFixedDelay(this::report, 0, STATUS_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Returns the next message, or null if none has come. */
    synchronized @Nullable ByteBuffer poll() throws SQLException {
        if (failure != null) {
            throw failure;
        }
        return stream.readPending();
    }

    /** Between transactions, returns a position before which every commit has been polled. */
    long received() {
        return stream.getLastReceiveLSN().asLong();
    }

    /** Lets the server forget all before a position, which the table must have stored. */
    synchronized void acknowledge(long position) {
        stream.setFlushedLSN(LogSequenceNumber.valueOf(position));
        stream.setAppliedLSN(LogSequenceNumber.valueOf(position));
        report();
    }

    private synchronized void report() {
        try {
            stream.forceUpdateStatus();
        } catch (SQLException e) {
            failure = e;
        }
    }

    /** The stream ends with its connection. Ending it by itself would first read the rest of a transaction into memory. */
    @Override
    public void close() {
        reporter.shutdownNow();
    }
}
