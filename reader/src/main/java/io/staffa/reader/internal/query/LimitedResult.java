package io.staffa.reader.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import org.jspecify.annotations.Nullable;

/** Hands out a source's batches up to a limit, and closes it at their end or on a failure. */
public final class LimitedResult implements Result {
    /** A running query. */
    public interface Source {
        /** Returns the next rows, or at the end null or none. */
        @Nullable
        Batch next();

        ScanStats stats(long rowsReturned);

        /** Is called once at most. */
        void close();
    }

    private enum State {
        RUNNING,
        FINISHED,
        CLOSED
    }

    private final Schema schema;
    private final Source source;
    private final long limit;
    private long rowsReturned;
    private State state = State.RUNNING;

    public LimitedResult(Schema schema, Source source, long limit) {
        this.schema = schema;
        this.source = source;
        this.limit = limit;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable Batch nextBatch() {
        if (state == State.CLOSED) {
            throw new IllegalStateException("The result is closed, or failed earlier");
        }
        if (state == State.FINISHED) {
            return null;
        }
        Batch rows;
        try {
            rows = rowsReturned == limit ? null : source.next();
        } catch (RuntimeException | Error e) {
            // Going on would skip the rows that failed.
            close();
            throw e;
        }
        if (rows == null || rows.rowCount() == 0) {
            close();
            state = State.FINISHED;
            return null;
        }
        if (rows.rowCount() > limit - rowsReturned) {
            rows.truncate((int) (limit - rowsReturned));
        }
        rowsReturned += rows.rowCount();
        return rows;
    }

    @Override
    public ScanStats stats() {
        return source.stats(rowsReturned);
    }

    @Override
    public void close() {
        boolean running = state == State.RUNNING;
        state = State.CLOSED;
        if (running) {
            source.close();
        }
    }
}
