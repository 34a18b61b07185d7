package io.staffa.tools.internal.duckdb.arrow;

import io.staffa.arrow.ArrowBatches;
import io.staffa.arrow.ArrowSchemas;
import io.staffa.convert.internal.exporting.arrow.ArrowExport;
import io.staffa.format.Batch;
import io.staffa.reader.Result;
import java.io.IOException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/** A scan's rows as Arrow batches. DuckDB's threads take turns at it. */
final class ScanReader extends ArrowReader {
    /** Batches start small, for a query that wants only a few rows. */
    private static final int FIRST_ROWS = 2048;

    private static final int MOST_ROWS = 1 << 15;

    private final Result rows;
    private final Callbacks callbacks;
    private final Batch pending;
    private int wanted = FIRST_ROWS;

    ScanReader(Result rows, BufferAllocator allocator, Callbacks callbacks) {
        super(allocator);
        this.rows = rows;
        this.callbacks = callbacks;
        this.pending = new Batch(Systems.defined(rows.schema()));
    }

    @Override
    public synchronized boolean loadNextBatch() throws IOException {
        VectorSchemaRoot root = getVectorSchemaRoot();
        return callbacks.call(() -> {
            if (!ArrowExport.gather(rows, pending, wanted)) {
                return false;
            }
            wanted = Math.min(MOST_ROWS, 2 * wanted);
            ArrowBatches.load(pending, root);
            return true;
        });
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    protected void closeReadSource() {}

    @Override
    protected org.apache.arrow.vector.types.pojo.Schema readSchema() {
        return ArrowSchemas.toArrow(pending.schema());
    }
}
