package io.staffa.benchmarks.contender.vortex;

import dev.vortex.api.DataSource;
import dev.vortex.api.Scan;
import dev.vortex.api.ScanOptions;
import dev.vortex.api.Session;
import dev.vortex.api.VortexWriter;
import dev.vortex.arrow.ArrowAllocation;
import dev.vortex.jni.NativeRuntime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * Writes and scans Vortex files. With no worker threads, decoding and encoding run on the caller's; the library still
 * does its file reads on a thread of its own, which its API cannot switch off.
 */
public final class VortexFiles {
    private static final int BATCH_ROWS = 1 << 16;
    /** Holds the library's registries, which are costly to make, and nothing of any file. */
    private static final Session LIBRARY = Session.create();

    private static final BufferAllocator ALLOCATOR = ArrowAllocation.rootAllocator();

    static {
        NativeRuntime.setWorkerThreads(0);
    }

    private VortexFiles() {}

    /** Sets the first values of a column's vector to those of a run of rows. */
    public interface Filler {
        void fill(int column, FieldVector vector, int firstRow, int count);
    }

    public static void write(Path file, List<Field> fields, int rowCount, Filler filler) throws IOException {
        Schema schema = new Schema(fields);
        try (VortexWriter writer = VortexWriter.create(LIBRARY, file.toUri().toString(), schema, Map.of(), ALLOCATOR)) {
            for (int first = 0; first < rowCount; first += BATCH_ROWS) {
                // New vectors each time, as the writer holds on to a batch's memory.
                try (VectorSchemaRoot batch = VectorSchemaRoot.create(schema, ALLOCATOR);
                        ArrowArray array = ArrowArray.allocateNew(ALLOCATOR);
                        ArrowSchema arraySchema = ArrowSchema.allocateNew(ALLOCATOR)) {
                    int count = Math.min(BATCH_ROWS, rowCount - first);
                    for (int column = 0; column < fields.size(); column++) {
                        FieldVector vector = batch.getVector(column);
                        vector.setInitialCapacity(count);
                        vector.allocateNew();
                        filler.fill(column, vector, first, count);
                    }
                    batch.setRowCount(count);
                    Data.exportVectorSchemaRoot(ALLOCATOR, batch, null, array, arraySchema);
                    writer.writeBatch(array.memoryAddress(), arraySchema.memoryAddress());
                }
            }
        }
    }

    /** Opens a file. The library has no way to close one but the garbage collector. */
    public static DataSource open(Path file) {
        return DataSource.open(LIBRARY, file.toUri().toString());
    }

    public static void scan(DataSource source, ScanOptions options, Consumer<VectorSchemaRoot> consumer)
            throws IOException {
        for (Scan partitions = source.scan(options); partitions.hasNext(); ) {
            try (ArrowReader batches = partitions.next().scanArrow(ALLOCATOR)) {
                while (batches.loadNextBatch()) {
                    consumer.accept(batches.getVectorSchemaRoot());
                }
            }
        }
    }
}
