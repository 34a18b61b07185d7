package io.staffa.convert.internal.exporting;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A result that counts the rows that pass through it. */
public final class CountedRows implements Result {
    private final Result result;
    private final LongConsumer progress;
    private long rows;
    private long emptyRows;

    public CountedRows(Result result, LongConsumer progress) {
        this.result = result;
        this.progress = progress;
    }

    public long rows() {
        return rows;
    }

    /** Returns how many rows were NULL in every column. */
    public long emptyRows() {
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
            progress.accept(rows);
        }
        return batch;
    }

    @Override
    public ScanStats stats() {
        return result.stats();
    }

    @Override
    public void close() {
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
