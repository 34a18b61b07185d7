package io.staffa.convert.internal.exporting.arrow;

import io.staffa.arrow.ArrowBatches;
import io.staffa.arrow.ArrowSchemas;
import io.staffa.format.Batch;
import io.staffa.reader.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileWriter;

/** Writes a result as an Arrow IPC file. It is not compressed, so that any reader can map it into memory. */
public final class ArrowExport {
    private static final int BATCH_ROWS = 1 << 16;
    private static final int BATCH_BYTES = 8 << 20;

    private ArrowExport() {}

    /** Streams the rest of a result, and leaves the stream open. */
    public static void write(Result rows, OutputStream out) throws IOException {
        try (BufferAllocator allocator = new RootAllocator();
                VectorSchemaRoot root = VectorSchemaRoot.create(ArrowSchemas.toArrow(rows.schema()), allocator)) {
            // Closing it would close the stream, and would put a footer on an export that failed.
            ArrowFileWriter writer = new ArrowFileWriter(root, null, Channels.newChannel(out));
            writer.start();
            // A filter can leave many small batches, each of which would cost a header.
            Batch pending = new Batch(rows.schema());
            for (Batch batch = rows.nextBatch(); batch != null; batch = rows.nextBatch()) {
                pending.appendRange(batch, 0, batch.rowCount());
                if (pending.rowCount() >= BATCH_ROWS || pending.sizeInBytes() >= BATCH_BYTES) {
                    flush(pending, root, writer);
                }
            }
            if (pending.rowCount() > 0) {
                flush(pending, root, writer);
            }
            writer.end();
        }
    }

    private static void flush(Batch pending, VectorSchemaRoot root, ArrowFileWriter writer) throws IOException {
        ArrowBatches.load(pending, root);
        writer.writeBatch();
        pending.clear();
    }
}
