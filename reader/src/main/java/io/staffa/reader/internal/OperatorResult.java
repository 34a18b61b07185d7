package io.staffa.reader.internal;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Binder;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import io.staffa.reader.internal.scan.Operator;
import io.staffa.reader.internal.scan.ScanPlan;
import io.staffa.reader.internal.scan.Scanner;
import org.jspecify.annotations.Nullable;

/** Runs an operator on a borrowed workspace, up to a limit. */
final class OperatorResult implements Result {
    private final WorkspacePool pool;
    private final Workspace workspace;
    private final Operator operator;
    private final Scanner scanner;
    private final long limit;
    private long rowsReturned;

    private enum State {
        RUNNING,
        FINISHED,
        CLOSED
    }

    private State state = State.RUNNING;

    OperatorResult(WorkspacePool pool, Binder.Bound filter, Plan plan, Operator operator, long limit) {
        this.pool = pool;
        this.workspace = pool.take();
        this.operator = operator;
        this.limit = limit;
        try {
            this.scanner = new Scanner(workspace, new ScanPlan(workspace, filter, plan));
        } catch (RuntimeException e) {
            pool.giveBack(workspace);
            throw e;
        }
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
        pool.checkOpen();
        Batch rows;
        try {
            rows = rowsReturned == limit ? null : operator.next(scanner);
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

    @Override
    public ScanStats stats() {
        return scanner.stats(rowsReturned);
    }

    @Override
    public void close() {
        if (state == State.RUNNING) {
            pool.giveBack(workspace);
        }
        state = State.CLOSED;
    }
}
