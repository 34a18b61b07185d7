package io.staffa.reader.internal;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.storage.InputFile;
import io.staffa.reader.FileLayout;
import io.staffa.reader.IoStats;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.rows.RowFetcher;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.WorkspacePool;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The reader of one file. */
public final class FileReader implements StaffaReader {
    static final long CACHE_BYTES = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

    private final StaffaFile file;
    private final WorkspacePool pool;
    private final Projection everyColumn;

    public FileReader(InputFile input) {
        file = StaffaFile.open(input, CACHE_BYTES);
        pool = new WorkspacePool(file);
        everyColumn =
                new Projection(file.schema(), RadixSort.identity(file.schema().size()));
    }

    @Override
    public Schema schema() {
        return file.schema();
    }

    @Override
    public long rowCount() {
        return file.footer().rowCount();
    }

    @Override
    public List<SortColumn> sortKey() {
        return file.footer().sortKey().describe(schema());
    }

    @Override
    public Map<String, String> metadata() {
        return file.footer().metadata();
    }

    @Override
    public Scan scan() {
        return new FileScan(pool, everyColumn);
    }

    @Override
    public Batch lookup(@Nullable Object... keyPrefix) {
        Batch found = new Batch(schema());
        try (Result result = scan().keyPrefix(keyPrefix).execute()) {
            for (Batch rows = result.nextBatch(); rows != null; rows = result.nextBatch()) {
                found.appendRange(rows, 0, rows.rowCount());
            }
        }
        return found;
    }

    @Override
    public Batch fetch(long... rowNumbers) {
        return fetch(everyColumn, rowNumbers);
    }

    @Override
    public Batch fetch(List<String> columns, long... rowNumbers) {
        return fetch(Projection.of(schema(), columns), rowNumbers);
    }

    private Batch fetch(Projection columns, long[] rowNumbers) {
        Workspace workspace = pool.take();
        try {
            return RowFetcher.fetch(workspace, columns, rowNumbers);
        } finally {
            pool.giveBack(workspace);
        }
    }

    @Override
    public FileLayout layout() {
        Workspace workspace = pool.take();
        try {
            return LayoutReport.of(this, workspace);
        } finally {
            pool.giveBack(workspace);
        }
    }

    @Override
    public void verify(LongConsumer rowsChecked) {
        pool.checkOpen();
        // A second view of the file, so that nothing cached vouches for bytes that have since changed.
        try (Workspace workspace = new Workspace(new StaffaFile(file.source(), CACHE_BYTES))) {
            new Verifier(workspace).verify(rowsChecked);
        }
    }

    @Override
    public IoStats ioStats() {
        return new IoStats(
                file.source().length(), file.source().bytesRead(), file.source().readCalls());
    }

    @Override
    public void close() {
        pool.close();
        file.close();
    }
}
