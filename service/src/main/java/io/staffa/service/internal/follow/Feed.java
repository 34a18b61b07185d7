package io.staffa.service.internal.follow;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;

/** Applies one connection's stream to the table, and decides when to commit. */
final class Feed {
    /** Fewer commits cost the follower and the read nodes less, and this is most of the delay that a change sees. */
    private static final long COMMIT_NANOS = TimeUnit.MILLISECONDS.toNanos(150);

    /** While the stream never pauses, larger commits catch up faster. */
    private static final long CATCH_UP_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** How often the position is stored while only other tables change. */
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private static final long LOOK_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int PAUSE_MILLIS = 5;

    private final ChangeStream stream;
    private final Decoder decoder;
    private final PendingChanges changes;
    private final Source source;
    private final Compactor compactor;
    private final FollowMetrics metrics;
    private Bookmark stored;
    private long lastCommitStart = System.nanoTime();
    private long lastCommitEnd = lastCommitStart;
    private long lastLook = lastCommitStart;

    interface Source {
        /** Returns the table's present fingerprint, and tells the metrics how far the server is. */
        Fingerprint look() throws SQLException;
    }

    Feed(
            ChangeStream stream,
            Decoder decoder,
            PendingChanges changes,
            Source source,
            Compactor compactor,
            FollowMetrics metrics,
            Bookmark stored) {
        this.stream = stream;
        this.decoder = decoder;
        this.changes = changes;
        this.source = source;
        this.compactor = compactor;
        this.metrics = metrics;
        this.stored = stored;
    }

    /** Returns once the table has every transaction up to a position. */
    void runUntil(long end) throws SQLException, InterruptedException {
        metrics.stored(stored.position());
        stream.acknowledge(stored.position());
        while (stored.position() < end) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            ByteBuffer message = stream.poll();
            if (message != null) {
                decoder.accept(message);
            }
            if (!decoder.inTransaction()) {
                betweenTransactions(message != null, end);
            }
            if (message == null) {
                Thread.sleep(decoder.inTransaction() ? 0 : PAUSE_MILLIS);
            }
        }
    }

    private void betweenTransactions(boolean mayHaveMore, long end) throws SQLException {
        long position = Math.max(stored.position(), Math.max(decoder.lastCommitEnd(), stream.received()));
        long now = System.nanoTime();
        boolean isDue;
        if (changes.count() == 0) {
            metrics.reached(position);
            isDue = position > stored.position() && now - lastCommitEnd > IDLE_NANOS;
        } else {
            isDue = changes.areMany()
                    || (mayHaveMore ? now - lastCommitEnd > CATCH_UP_NANOS : now - lastCommitStart > COMMIT_NANOS);
        }
        if (isDue || position >= end || now - lastLook > LOOK_NANOS) {
            // Before every commit, so that no row lands after a change that the stream has left out.
            Fingerprint present = source.look();
            present.requireStreamedSince(stored.fingerprint());
            lastLook = now;
            if (isDue || position >= end || !present.equals(stored.fingerprint())) {
                commit(stored.movedTo(position, present), mayHaveMore);
            }
        }
    }

    private void commit(Bookmark next, boolean isBehind) {
        long count = changes.count();
        // After a quiet spell the first change is committed at once, and an idle commit does not delay it.
        lastCommitStart = count > 0 ? System.nanoTime() : lastCommitStart;
        changes.commit(stored, next, decoder.lastChangeTime());
        stored = next;
        stream.acknowledge(next.position());
        lastCommitEnd = System.nanoTime();
        metrics.stored(next.position());
        metrics.committed(count, decoder.lastChangeTime());
        compactor.committed(count, isBehind);
    }
}
