package io.staffa.hadoop;

import io.staffa.format.Batch;
import io.staffa.format.Row;
import org.jspecify.annotations.Nullable;

/** The rows of some batches, as views. */
final class RowCursor implements Cursor<Row> {
    private final Cursor<Batch> batches;
    private @Nullable Batch batch;
    private int position;

    RowCursor(Cursor<Batch> batches) {
        this.batches = batches;
    }

    @Override
    public @Nullable Row next() {
        if (batch == null || position == batch.rowCount()) {
            batch = batches.next();
            position = 0;
        }
        return batch == null ? null : batch.row(position++);
    }
}
