package io.staffa.reader.internal;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Operator;
import io.staffa.reader.internal.scan.WorkspacePool;
import org.jspecify.annotations.Nullable;

/** Runs an operator, up to a limit. */
final class OperatorResult implements Result {
    private enum State {
        RUNNING,
        FINISHED,
        CLOSED
    }

    private final WorkspacePool pool;
    private final Execution execution;
    private final Operator operator;
    private final long limit;
    private long rowsReturned;
    private State state = State.RUNNING;

    OperatorResult(WorkspacePool pool, Execution execution, Operator operator, long limit) {
        this.pool = pool;
        this.execution = execution;
        this.operator = operator;
        this.limit = limit;
    }

    @Override
    public Schema schema() {
        return operator.schema();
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
            pool.checkOpen();
            rows = rowsReturned == limit ? null : operator.next(execution);
        } catch (RuntimeException | Error e) {
            // Going on would skip the rows that failed.
            close();
            if (e instanceof RuntimeException failure) {
                throw pool.file().source().contradiction(failure);
            }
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

    @Override
    public ScanStats stats() {
        return execution.stats(rowsReturned);
    }

    @Override
    public void close() {
        if (state == State.RUNNING) {
            execution.close();
        }
        state = State.CLOSED;
    }
}
