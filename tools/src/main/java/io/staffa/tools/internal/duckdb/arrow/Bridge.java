package io.staffa.tools.internal.duckdb.arrow;

import static java.util.Objects.requireNonNull;

import io.staffa.arrow.ArrowBatches;
import io.staffa.arrow.ArrowSchemas;
import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.reader.Result;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/** The memory that one query's batches pass through, in both directions. Close it after the connection. */
public final class Bridge implements AutoCloseable {
    private static final int ANSWER_ROWS = 1 << 13;

    private final BufferAllocator allocator = new RootAllocator();
    private final List<ArrowArrayStream> streams = new ArrayList<>();
    private final Callbacks callbacks;
    private @Nullable ArrowReader answer;

    public Bridge(Callbacks callbacks) {
        this.callbacks = callbacks;
    }

    /** Loads Arrow's classes on another thread, as that takes as long as DuckDB's start. Any failure is met again on use. */
    public static void loadAhead() {
        var unused = CompletableFuture.supplyAsync(() -> new org.apache.arrow.vector.types.pojo.Schema(List.of()));
    }

    /** Makes rows known to DuckDB under a name. It can read them once. */
    public void register(Result rows, String name, DuckDBConnection connection) {
        ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator);
        streams.add(stream);
        Data.exportArrayStream(allocator, new ScanReader(rows, allocator, callbacks), stream);
        connection.registerArrowStream(name, stream);
    }

    /** Starts to take a query's answer, and returns its columns under the given names. */
    public Schema open(DuckDBResultSet rows, List<String> names) throws SQLException, IOException {
        ArrowReader reader = (ArrowReader) rows.arrowExportStream(allocator, ANSWER_ROWS);
        answer = reader;
        List<Field> fields = new ArrayList<>();
        for (Field field : reader.getVectorSchemaRoot().getSchema().getFields()) {
            fields.add(new Field(names.get(fields.size()), field.getFieldType(), field.getChildren()));
        }
        return ArrowSchemas.fromArrow(new org.apache.arrow.vector.types.pojo.Schema(fields), reader);
    }

    /** Replaces a batch's rows by the answer's next, and returns whether there were any. */
    public boolean next(Batch rows) throws IOException {
        ArrowReader reader = requireNonNull(answer);
        rows.clear();
        while (rows.rowCount() == 0 && reader.loadNextBatch()) {
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            for (int column = 0; column < rows.schema().size(); column++) {
                try {
                    ArrowBatches.appendRange(
                            root.getVector(column), reader, 0, root.getRowCount(), rows.column(column));
                } catch (StaffaException e) {
                    throw new StaffaException(
                            "Column \"" + rows.schema().field(column).name() + "\": " + e.getMessage(), e);
                }
            }
        }
        return rows.rowCount() > 0;
    }

    /** Stops the answer, which the connection would otherwise wait for. */
    public void stop() throws IOException {
        if (answer != null) {
            answer.close();
            answer = null;
        }
    }

    @Override
    public void close() {
        streams.forEach(ArrowArrayStream::close);
        allocator.close();
    }
}
