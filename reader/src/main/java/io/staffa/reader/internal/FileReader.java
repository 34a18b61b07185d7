package io.staffa.reader.internal;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.storage.Storage;
import io.staffa.reader.FileLayout;
import io.staffa.reader.IoStats;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.query.QueryScan;
import io.staffa.reader.internal.rows.RowFetcher;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.Resources;
import io.staffa.reader.internal.source.FileIdentity;
import io.staffa.reader.internal.source.OpenFiles;
import io.staffa.reader.internal.source.Relation;
import io.staffa.reader.internal.source.SplitList;
import io.staffa.reader.internal.source.SplitSource;
import io.staffa.reader.internal.source.StoredSplit;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The reader of one file, which is a table of one split, with what tables and tools need besides. */
public final class FileReader implements StaffaReader {
    private final StaffaFile file;
    private final Relation relation;
    private final StoredSplit whole;
    private final SplitSource source;
    private final QueryScan everything;
    private final Projection everyColumn;

    /** Whether a table's file may be queried apart from its table, deleted rows and all. */
    private final boolean trustsMember;

    /** Takes over the files. */
    public FileReader(OpenFiles files, String location, boolean trustsMember) {
        // Never given back, so that the file stays open until all are closed.
        OpenFiles.Loan loan = files.borrow(location);
        this.file = loan.file();
        this.relation = new Relation(file.source().location(), file.schema(), files);
        this.whole = StoredSplit.whole(loan, Map.of());
        this.source = sourceOf(whole);
        this.everything = new QueryScan(relation, source);
        this.everyColumn = Projection.all(file.schema());
        this.trustsMember = trustsMember;
    }

    public static FileReader open(Storage storage, String location) {
        return new FileReader(new OpenFiles(storage), location, false);
    }

    /** Opens a file that may be a table's, to query all its rows, also those that the table has deleted. */
    public static FileReader openMember(Storage storage, String location) {
        return new FileReader(new OpenFiles(storage), location, true);
    }

    /** Refuses a table's file, which can only be inspected and verified apart from its table. */
    public static void requireStandalone(StaffaFile file) {
        if (file.footer().tableMember()) {
            throw new StaffaException(
                    file.source().location()
                            + " is one file of a table, which may have deleted some of its rows. Query the table's folder instead");
        }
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

    public FileIdentity identity() {
        return whole.file();
    }

    @Override
    public Scan scan() {
        requireQueryable();
        return everything;
    }

    @Override
    public Scan scan(long fromByte, long toByte) {
        requireQueryable();
        Footer footer = file.footer();
        return new QueryScan(
                relation,
                sourceOf(whole.keeping(IntStream.range(
                                footer.blockletsBefore(fromByte), footer.blockletsBefore(Math.max(fromByte, toByte)))
                        .mapToObj(blocklet -> StoredSplit.describe(file, blocklet))
                        .toList())));
    }

    private SplitSource sourceOf(StoredSplit split) {
        return new SplitList(schema(), sortKey(), List.of(split));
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

    private Batch fetch(Projection columns, long[] rowNumbers) {
        requireQueryable();
        for (long row : rowNumbers) {
            if (row < 0 || row >= rowCount()) {
                throw new StaffaException("There is no row " + row + ": " + relation.name() + " has " + rowCount()
                        + " rows, numbered from 0");
            }
        }
        return run(Filter.all(), execution -> RowFetcher.fetch(execution.scanner(), columns, rowNumbers));
    }

    private void requireQueryable() {
        if (!trustsMember) {
            requireStandalone(file);
        }
    }

    /** Does some work with an execution of a filter on the whole file. */
    <T> T run(Filter filter, Function<Execution, T> work) {
        try (Execution execution = new Execution(relation, source, filter, Plan.AUTO, Resources.DEFAULTS)) {
            return execution.confirmed(() -> work.apply(execution));
        }
    }

    <T> T withWorkspace(Function<Workspace, T> work) {
        return run(Filter.all(), execution -> {
            execution.scanner().enter(0);
            return work.apply(execution.scanner().workspace());
        });
    }

    /** Returns a scan that a table's file allows too. */
    Scan everything() {
        return everything;
    }

    @Override
    public FileLayout layout() {
        return withWorkspace(workspace -> LayoutReport.of(this, workspace));
    }

    /** Returns a closer view than {@link #layout}, of single zones and chunks. It is valid while this is open. */
    public Inspector inspector() {
        return new FileInspector(this, file);
    }

    @Override
    public void verify(LongConsumer rowsChecked) {
        relation.checkOpen();
        Verifier.verify(file, rowsChecked);
    }

    @Override
    public IoStats ioStats() {
        return relation.files().ioStats(file.source().length());
    }

    @Override
    public void close() {
        relation.close();
    }
}
