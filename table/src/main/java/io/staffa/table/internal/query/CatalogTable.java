package io.staffa.table.internal.query;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.IoStats;
import io.staffa.reader.Scan;
import io.staffa.reader.Split;
import io.staffa.reader.internal.FileReader;
import io.staffa.reader.internal.RelationReader;
import io.staffa.reader.internal.query.QueryScan;
import io.staffa.reader.internal.source.BoundFilter;
import io.staffa.reader.internal.source.FileIdentity;
import io.staffa.reader.internal.source.OpenFiles;
import io.staffa.reader.internal.source.Relation;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.reader.internal.source.Totals;
import io.staffa.table.DataFile;
import io.staffa.table.Snapshot;
import io.staffa.table.Table;
import io.staffa.table.TableSize;
import io.staffa.table.Version;
import io.staffa.table.internal.columns.Columns;
import io.staffa.table.internal.log.History;
import io.staffa.table.internal.log.Marks;
import io.staffa.table.internal.log.TableState;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** The files of a catalog, as one table. It only lists them: the reader's engine runs every query. */
public final class CatalogTable implements Table {
    private final Storage storage;
    private final Function<OpenFiles, Catalog> opener;
    private final Catalog catalog;
    private final Relation relation;
    private final Scan everything;

    /** This table's files that its last refresh no longer listed. */
    private volatile Predicate<FileIdentity> superseded = file -> false;

    /** Takes over one share of the files. */
    private CatalogTable(
            Storage storage,
            String name,
            Function<OpenFiles, Catalog> opener,
            Function<OpenFiles, Catalog> first,
            OpenFiles files) {
        this.storage = storage;
        this.opener = opener;
        try {
            this.catalog = first.apply(files);
        } catch (RuntimeException e) {
            files.release();
            throw e;
        }
        this.relation = new Relation(name, catalog.schema(), files);
        this.everything = new QueryScan(relation, catalog.splits());
    }

    /** Opens the catalog that the opener gives, which each refresh asks again. The name is for messages. */
    public static CatalogTable open(Storage storage, String name, Function<OpenFiles, Catalog> opener) {
        return open(storage, name, opener, opener);
    }

    /** Opens one catalog, whose refreshes ask for another. */
    public static CatalogTable open(
            Storage storage, String name, Function<OpenFiles, Catalog> first, Function<OpenFiles, Catalog> newest) {
        return new CatalogTable(storage, name, newest, first, new OpenFiles(storage));
    }

    public Catalog catalog() {
        return catalog;
    }

    @Override
    public Table refresh() {
        CatalogTable newer = sibling(opener);
        // An open descriptor would keep a vacuumed or replaced file's space in use. This table's own go when it closes.
        Predicate<FileIdentity> own = catalog.membership();
        Predicate<FileIdentity> unlisted = newer.catalog.membership().negate();
        superseded = own.and(unlisted);
        relation.files().forget(loan -> unlisted.test(loan.identity()) && !own.test(loan.identity()));
        return newer;
    }

    @Override
    public Table atVersion(long version) {
        History history = state().history();
        return sibling(files -> new TableState(history.open(version)));
    }

    @Override
    public Table atTime(Instant time) {
        return atVersion(state().history().versionAt(time));
    }

    @Override
    public List<Version> history() {
        return state().history().upTo(snapshot().orElseThrow().version());
    }

    @Override
    public Optional<String> mark(String name) {
        return catalog instanceof TableState state ? state.contents().mark(Marks.NAMED + name) : Optional.empty();
    }

    @Override
    public OptionalLong versionOfLoad(String id) {
        return catalog instanceof TableState state ? state.contents().versionOfLoad(id) : OptionalLong.empty();
    }

    /** Returns the columns and struct fields that have never had a value or a declared type, by their paths in lower case. */
    public Set<List<String>> untypedColumns() {
        return catalog instanceof TableState state
                ? state.contents().layout().columns().untyped()
                : Set.of();
    }

    @Override
    public Schema schema() {
        return catalog.schema();
    }

    @Override
    public Schema schemaAfterAppend(Schema rows) {
        return Columns.ofNewRows(schema(), untypedColumns())
                .grownBy(Columns.ofNewRows(rows, Set.of()), false, relation.name())
                .schema();
    }

    @Override
    public long rowCount() {
        return catalog.splits().totals().rows();
    }

    @Override
    public List<SortColumn> sortKey() {
        return catalog.splits().sortKey();
    }

    @Override
    public Optional<Snapshot> snapshot() {
        return catalog.snapshot();
    }

    @Override
    public TableSize size() {
        Totals totals = catalog.splits().totals();
        return new TableSize(totals.files(), totals.rows(), totals.bytes(), totals.blocklets(), totals.zones());
    }

    @Override
    public int fileCount() {
        return catalog.splits().totals().files();
    }

    @Override
    public List<DataFile> files(Filter filter) {
        return Arrays.stream(candidates(filter))
                .mapToObj(catalog.splits()::split)
                .<DataFile>map(file -> new ListedFile(file.location(), file.fileLength(), file.partition()))
                .toList();
    }

    /** Returns the positions of the files that may hold matching rows, without opening any. */
    public int[] candidates(Filter filter) {
        relation.checkOpen();
        return catalog.splits().candidates(new BoundFilter(filter, relation));
    }

    @Override
    public Scan scan() {
        relation.checkOpen();
        return everything;
    }

    @Override
    public Scan scan(List<? extends Split> splits) {
        return new RelationReader(relation).scan(splits);
    }

    @Override
    public void verify(LongConsumer rowsChecked) {
        catalog.verify();
        long checked = 0;
        for (int position : candidates(Filter.all())) {
            long before = checked;
            StoredSplit split = catalog.splits().split(position);
            try (FileReader file = FileReader.openMember(storage, split.location())) {
                split.requireOf(file.identity());
                file.verify(rows -> rowsChecked.accept(before + rows));
                catalog.verify(position, file);
                checked += file.rowCount();
            }
        }
    }

    @Override
    public List<String> unreferencedFiles() {
        return catalog.unreferencedFiles();
    }

    @Override
    public IoStats ioStats() {
        IoStats files = relation.files().ioStats(catalog.splits().totals().bytes());
        IoStats own = catalog.ioStats();
        return new IoStats(
                files.bytesTotal() + own.bytesTotal(),
                files.bytesRead() + own.bytesRead(),
                files.readCalls() + own.readCalls());
    }

    @Override
    public int filesOpened() {
        return relation.filesRead();
    }

    @Override
    public void close() {
        try (relation) {
            relation.files().forget(loan -> superseded.test(loan.identity()));
            catalog.close();
        }
    }

    private CatalogTable sibling(Function<OpenFiles, Catalog> first) {
        relation.checkOpen();
        return new CatalogTable(
                storage, relation.name(), opener, first, relation.files().share());
    }

    private TableState state() {
        if (catalog instanceof TableState state) {
            return state;
        }
        throw new StaffaException(relation.name() + " is not a table, and only a table has versions");
    }
}
