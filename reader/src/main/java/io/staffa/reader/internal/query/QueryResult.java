package io.staffa.reader.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.Batches;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import io.staffa.reader.internal.scan.Execution;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts a query when its first rows are asked for, hands out its batches up to a limit, and ends it at theirs or on a failure. */
final class QueryResult implements Result {
    private static final int TINY_ROWS = 32;
    private static final int TINY_BYTES = 16 << 10;

    private enum State {
        RUNNING,
        FINISHED,
        CLOSED
    }

    private final Schema schema;
    private final Execution execution;
    private final Supplier<Batches> starter;
    private final long limit;
    private @Nullable Batches batches;
    private boolean ended;
    private long rowsReturned;
    private State state = State.RUNNING;

    QueryResult(Schema schema, Execution execution, Supplier<Batches> starter, long limit) {
        this.schema = schema;
        this.execution = execution;
        this.starter = starter;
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
            rows = rowsReturned == limit ? null : execution.confirmed(this::compute);
        } catch (RuntimeException | Error e) {
            // Going on would skip the rows that failed.
            close();
            throw e;
        }
        if (rows == null) {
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

    private @Nullable Batch compute() {
        batches = batches == null ? starter.get() : batches;
        Batch rows = ended ? null : batches.next();
        return rows == null || rowsReturned == 0 || !isTiny(rows) ? rows : joinedWithNext(rows, batches);
    }

    /** Each batch costs a check that its files are unchanged, which takes longer than copying a few rows. */
    private Batch joinedWithNext(Batch first, Batches rest) {
        Batch joined = new Batch(schema);
        joined.appendRange(first, 0, first.rowCount());
        while (!ended && isTiny(joined) && joined.rowCount() < limit - rowsReturned) {
            Batch more = rest.next();
            ended = more == null;
            if (more != null) {
                joined.appendRange(more, 0, more.rowCount());
            }
        }
        return joined;
    }

    private static boolean isTiny(Batch rows) {
        return rows.rowCount() < TINY_ROWS && rows.sizeInBytes() < TINY_BYTES;
    }

    @Override
    public ScanStats stats() {
        return execution.stats(rowsReturned);
    }

    @Override
    public void close() {
        boolean running = state == State.RUNNING;
        state = State.CLOSED;
        batches = null;
        if (running) {
            execution.close();
        }
    }
}
