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
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;

/** Writes a result as an Arrow IPC file or stream. It is not compressed, so that any reader can map it into memory. */
public final class ArrowExport {
    private static final int BATCH_ROWS = 1 << 16;
    private static final int BATCH_BYTES = 8 << 20;

    private ArrowExport() {}

    /** Streams the rest of a result, and leaves the stream open. */
    public static void write(Result rows, boolean asStream, OutputStream out) throws IOException {
        try (BufferAllocator allocator = new RootAllocator();
                VectorSchemaRoot root = VectorSchemaRoot.create(ArrowSchemas.toArrow(rows.schema()), allocator)) {
            // Closing it would close the stream, and would put an end on an export that failed.
            ArrowWriter writer = asStream
                    ? new ArrowStreamWriter(root, null, Channels.newChannel(out))
                    : new ArrowFileWriter(root, null, Channels.newChannel(out));
            Batch pending = new Batch(rows.schema());
            try {
                while (gather(rows, pending, BATCH_ROWS)) {
                    ArrowBatches.load(pending, root);
                    writer.writeBatch();
                }
            } catch (RuntimeException e) {
                if (asStream && writer.bytesWritten() > 0) {
                    breakOff(out, e);
                }
                throw e;
            }
            writer.end();
        }
    }

    /**
     * Replaces a batch's rows by about so many of a result's next, and returns whether there were any. A filter can leave many
     * small batches, and each would cost a header.
     */
    public static boolean gather(Result rows, Batch pending, int count) {
        pending.clear();
        while (pending.rowCount() < count && pending.sizeInBytes() < BATCH_BYTES) {
            Batch batch = rows.nextBatch();
            if (batch == null) {
                break;
            }
            pending.appendRange(batch, 0, batch.rowCount());
        }
        return pending.rowCount() > 0;
    }

    /** Readers take a stream that stops between two messages for a whole one, so a failure leaves half a message. */
    private static void breakOff(OutputStream out, RuntimeException failure) {
        try {
            out.write(new byte[] {-1, -1, -1, -1, Long.BYTES, 0, 0, 0});
            out.flush();
        } catch (IOException | RuntimeException e) {
            failure.addSuppressed(e);
        }
    }
}
