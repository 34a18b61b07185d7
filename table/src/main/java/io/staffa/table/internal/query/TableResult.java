package io.staffa.table.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import java.util.Iterator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The batches of a query across files, up to a limit. */
final class TableResult implements Result {
    private final Schema schema;
    private final FileWalk files;
    private final long limit;
    private final Supplier<@Nullable Batch> batches;
    private long rowsReturned;
    private boolean finished;
    private boolean closed;

    TableResult(Schema schema, FileWalk files, long limit, Supplier<@Nullable Batch> batches) {
        this.schema = schema;
        this.files = files;
        this.limit = limit;
        this.batches = batches;
    }

    /** Returns a result whose rows are all computed when the first are asked for. */
    static TableResult computed(Schema schema, FileWalk files, long limit, Supplier<Batch> all) {
        Iterator<Batch> once = Stream.generate(all).limit(1).iterator();
        return new TableResult(schema, files, limit, () -> once.hasNext() ? once.next() : null);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable Batch nextBatch() {
        if (closed) {
            throw new IllegalStateException("The result is closed, or failed earlier");
        }
        Batch rows;
        try {
            rows = finished || rowsReturned == limit ? null : batches.get();
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
        if (rows == null || rows.rowCount() == 0) {
            finished = true;
            files.close();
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
        return files.stats(rowsReturned);
    }

    @Override
    public void close() {
        closed = true;
        files.close();
    }
}
