package io.staffa.reader.internal;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.storage.InputFile;
import io.staffa.reader.BlockletSpan;
import io.staffa.reader.FileLayout;
import io.staffa.reader.Inspector;
import io.staffa.reader.IoStats;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.rows.RowFetcher;
import io.staffa.reader.internal.scan.BlockletRange;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.Scanner;
import io.staffa.reader.internal.scan.WorkspacePool;
import java.util.ArrayList;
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
        return scan(0, Long.MAX_VALUE);
    }

    @Override
    public Scan scan(long fromByte, long toByte) {
        return new FileScan(
                pool,
                everyColumn,
                new BlockletRange(
                        file.footer().blockletsBefore(fromByte),
                        file.footer().blockletsBefore(Math.max(fromByte, toByte))));
    }

    @Override
    public List<BlockletSpan> blocklets(Filter filter) {
        List<BlockletSpan> spans = new ArrayList<>();
        try (Execution execution = new Execution(
                pool, Binder.bind(filter, schema()), new BlockletRange(0, file.blockletCount()), Plan.AUTO, 1)) {
            for (Scanner scanner = execution.scanner(); scanner.nextBlocklet(); ) {
                if (scanner.nextZone()) {
                    Footer.Blocklet entry = file.blocklet(scanner.workspace().blocklet());
                    spans.add(new BlockletSpan(entry.offset(), entry.bytes(), entry.rows()));
                }
            }
        }
        return spans;
    }

    @Override
    public long fingerprint() {
        return file.footer().fingerprint();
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
    public Inspector inspector() {
        return new FileInspector(pool);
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
