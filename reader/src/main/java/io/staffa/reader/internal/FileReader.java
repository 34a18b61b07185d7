package io.staffa.reader.internal;

import static io.staffa.format.internal.Zones.ZONE_ROWS;
import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.stream.Selection;
import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.Storage;
import io.staffa.reader.FileLayout;
import io.staffa.reader.IoStats;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.query.Query;
import io.staffa.reader.internal.rows.RowFetcher;
import io.staffa.reader.internal.scan.BlockletRange;
import io.staffa.reader.internal.scan.BlockletSpan;
import io.staffa.reader.internal.scan.DeletedRows;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.Scanner;
import io.staffa.reader.internal.scan.WorkspacePool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The reader of one file, with what tables, engines and tools need besides. */
public final class FileReader implements StaffaReader {
    static final long CACHE_BYTES = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

    private final StaffaFile file;
    private final WorkspacePool pool;
    private final Projection everyColumn;
    /** Null for a table's file that is read apart from its table. */
    private final @Nullable DeletedRows deleted;

    public FileReader(InputFile input) {
        this(input, CACHE_BYTES);
    }

    public FileReader(InputFile input, long cacheBytes) {
        file = StaffaFile.open(input, cacheBytes);
        pool = new WorkspacePool(file);
        everyColumn = Projection.all(file.schema());
        deleted = file.footer().tableMember() ? null : DeletedRows.NONE;
    }

    private FileReader(FileReader shared, DeletedRows deleted) {
        this.file = shared.file;
        this.pool = shared.pool;
        this.everyColumn = shared.everyColumn;
        this.deleted = deleted;
    }

    public static FileReader open(Storage storage, String location) {
        return new FileReader(storage.open(location));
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
                new Query(everyColumn),
                new BlockletRange(
                        file.footer().blockletsBefore(fromByte),
                        file.footer().blockletsBefore(Math.max(fromByte, toByte)),
                        deleted()));
    }

    /** Returns the blocklets that the sort key, bounds and indexes do not rule out, in order. It reads no rows. */
    public List<BlockletSpan> blocklets(Filter filter) {
        List<BlockletSpan> spans = new ArrayList<>();
        try (Execution execution = start(filter)) {
            for (Scanner scanner = execution.scanner(); scanner.nextBlocklet(); ) {
                if (scanner.nextZone()) {
                    Footer.Blocklet entry = file.blocklet(scanner.workspace().blocklet());
                    spans.add(new BlockletSpan(entry.offset(), entry.bytes(), entry.rows()));
                }
            }
            file.source().confirmUnchanged();
        } catch (RuntimeException e) {
            throw file.source().contradiction(e);
        }
        return spans;
    }

    /** Returns a checksum of the whole file's content, from its footer, which tells it from another in its place. */
    public long fingerprint() {
        return file.footer().fingerprint();
    }

    @Override
    public Batch lookup(@Nullable Object... keyPrefix) {
        try (Result result = scan().keyPrefix(keyPrefix).execute()) {
            return result.toBatch();
        }
    }

    @Override
    public Batch fetch(long... rowNumbers) {
        return fetch(everyColumn, rowNumbers);
    }

    @Override
    public Batch fetch(List<String> columns, long... rowNumbers) {
        return fetch(Projection.of(schema(), columns), rowNumbers);
    }

    /** Hands over some columns of the matching rows, in file order, with their numbers. Both are valid in the call only. */
    public void forEachNumbered(Filter filter, List<String> columns, BiConsumer<Batch, long[]> consumer) {
        Projection projection = Projection.of(schema(), columns);
        long[] numbers = new long[ZONE_ROWS];
        try (Execution execution = start(filter)) {
            for (Scanner scanner = execution.scanner(); scanner.nextMatches(); ) {
                Selection selection = scanner.workspace().selection();
                for (int i = 0; i < selection.count(); i++) {
                    numbers[i] = scanner.zoneFirstRow() + selection.rows()[i];
                }
                Batch rows = scanner.read(projection);
                CallbackFailure.call(() -> consumer.accept(rows, numbers));
            }
            file.source().confirmUnchanged();
        } catch (RuntimeException e) {
            throw CallbackFailure.unwrap(e, file);
        }
    }

    /**
     * Checks that the file can be queried alone. A table's file can only be inspected and verified.
     *
     * @throws StaffaException if it is a table's
     */
    public void requireStandalone() {
        if (file.footer().tableMember()) {
            throw new StaffaException(
                    file.source().location()
                            + " is one file of a table, which may have deleted some of its rows. Query the table's folder instead");
        }
    }

    /**
     * Returns a view of a table's file, whose scans and lookups leave out the rows that the table has deleted. Those
     * keep their numbers, and count in {@link #rowCount}. The view and this reader close together.
     */
    public FileReader asMember(DeletedRows rows) {
        return new FileReader(this, rows);
    }

    private void requireQueryable() {
        if (deleted == null) {
            requireStandalone();
        }
    }

    private DeletedRows deleted() {
        requireQueryable();
        return requireNonNull(deleted);
    }

    private Execution start(Filter filter) {
        return new Execution(
                pool,
                Binder.bind(filter, schema()),
                new BlockletRange(0, file.blockletCount(), deleted()),
                Plan.AUTO,
                1);
    }

    private Batch fetch(Projection columns, long[] rowNumbers) {
        requireQueryable();
        Workspace workspace = pool.take();
        try {
            Batch rows = RowFetcher.fetch(workspace, columns, rowNumbers);
            file.source().confirmUnchanged();
            return rows;
        } catch (RuntimeException e) {
            throw file.source().contradiction(e);
        } finally {
            pool.giveBack(workspace);
        }
    }

    @Override
    public FileLayout layout() {
        Workspace workspace = pool.take();
        try {
            return LayoutReport.of(asMember(DeletedRows.NONE), workspace);
        } catch (RuntimeException e) {
            throw file.source().contradiction(e);
        } finally {
            pool.giveBack(workspace);
        }
    }

    /** Returns a closer view than {@link #layout}, of single zones and chunks. It is valid while this is open. */
    public Inspector inspector() {
        return new FileInspector(pool);
    }

    @Override
    public void verify(LongConsumer rowsChecked) {
        pool.checkOpen();
        // A second view of the file, so that nothing cached vouches for bytes that have since changed.
        try (Workspace workspace = new Workspace(new StaffaFile(file.source(), CACHE_BYTES))) {
            new Verifier(workspace).verify(rows -> CallbackFailure.call(() -> rowsChecked.accept(rows)));
            file.source().confirmUnchanged();
        } catch (RuntimeException e) {
            throw CallbackFailure.unwrap(e, file);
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
