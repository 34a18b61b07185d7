package io.staffa.tools.internal.output;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import org.jspecify.annotations.Nullable;

/** Rows that are at hand already, as a result. */
public final class HeldResult implements Result {
    private final Batch rows;
    private boolean isRead;

    public HeldResult(Batch rows) {
        this.rows = rows;
    }

    @Override
    public Schema schema() {
        return rows.schema();
    }

    @Override
    public @Nullable Batch nextBatch() {
        boolean hasRows = !isRead && rows.rowCount() > 0;
        isRead = true;
        return hasRows ? rows : null;
    }

    @Override
    public ScanStats stats() {
        throw new UnsupportedOperationException("No scan is under way");
    }

    @Override
    public void close() {}
}
