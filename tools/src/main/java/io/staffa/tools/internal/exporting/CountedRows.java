package io.staffa.tools.internal.exporting;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import io.staffa.tools.internal.Progress;
import org.jspecify.annotations.Nullable;

/** A result that counts the rows that pass through it. */
final class CountedRows implements Result {
    private final Result result;
    private final Progress progress;
    private long rows;
    private long emptyRows;

    /** Takes the number of rows to show progress towards, which is negative if it is unknown. */
    CountedRows(Result result, long expectedRows) {
        this.result = result;
        this.progress = Progress.start("Exporting", expectedRows);
    }

    long rows() {
        return rows;
    }

    /** Returns how many rows were NULL in every column. */
    long emptyRows() {
        return emptyRows;
    }

    @Override
    public Schema schema() {
        return result.schema();
    }

    @Override
    public @Nullable Batch nextBatch() {
        Batch batch = result.nextBatch();
        if (batch != null) {
            for (int row = 0; row < batch.rowCount(); row++) {
                emptyRows += isEmpty(batch, row) ? 1 : 0;
            }
            rows += batch.rowCount();
            progress.update(rows);
        }
        return batch;
    }

    @Override
    public ScanStats stats() {
        return result.stats();
    }

    @Override
    public void close() {
        progress.close();
        result.close();
    }

    private static boolean isEmpty(Batch batch, int row) {
        for (int column = 0; column < batch.schema().size(); column++) {
            if (!batch.column(column).isNull(row)) {
                return false;
            }
        }
        return true;
    }
}
