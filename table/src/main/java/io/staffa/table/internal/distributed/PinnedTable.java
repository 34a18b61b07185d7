package io.staffa.table.internal.distributed;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.storage.Storage;
import io.staffa.reader.internal.scan.BlockletSpan;
import io.staffa.table.Snapshot;
import io.staffa.table.Table;
import io.staffa.table.internal.Tables;
import io.staffa.table.internal.folder.Folder;
import io.staffa.table.internal.log.Log;
import io.staffa.table.internal.log.TableState;
import io.staffa.table.internal.query.Catalog;
import io.staffa.table.internal.query.CatalogTable;
import io.staffa.table.internal.query.FilePlan;
import io.staffa.table.internal.query.Member;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** One state of a table, folder or file. It holds nothing open, and opens that same state whenever it is asked. */
public final class PinnedTable {
    /** More files than this are left for the tasks to open. */
    private static final int MOST_FILES_OPENED = 256;

    private final Storage storage;
    private final List<String> locations;
    private final Schema schema;
    private final Catalog.Totals totals;
    private final List<SortColumn> sortKey;
    private final long version;
    private final Supplier<Catalog> catalog;

    private PinnedTable(Storage storage, List<String> locations, Catalog opened) {
        this.storage = storage;
        this.locations = locations;
        this.schema = opened.schema();
        this.totals = opened.totals();
        this.sortKey = opened.sortKey();
        this.version = opened.snapshot().map(Snapshot::version).orElse(0L);
        this.catalog = version == 0 ? () -> opened : this::reopen;
    }

    public static PinnedTable newest(Storage storage, List<String> locations) {
        try (CatalogTable table = Tables.open(storage, locations)) {
            return new PinnedTable(storage, locations, table.catalog());
        }
    }

    /** Returns a table that is yet to be written. */
    public static PinnedTable empty(Storage storage, List<String> locations, Schema schema) {
        return new PinnedTable(
                storage, locations, new Folder(schema, List.of(), List.of(), Catalog.Totals.of(List.of())));
    }

    /** Opens a table's {@link #version} in another process. */
    public static Table open(Storage storage, String location, long version) {
        return CatalogTable.open(storage, readers -> state(storage, location, version));
    }

    public Storage storage() {
        return storage;
    }

    public List<String> locations() {
        return locations;
    }

    public Schema schema() {
        return schema;
    }

    public List<SortColumn> sortKey() {
        return sortKey;
    }

    public Catalog.Totals totals() {
        return totals;
    }

    /** Returns the table's version, or 0 for a folder or file. */
    public long version() {
        return version;
    }

    public CatalogTable open() {
        return CatalogTable.open(storage, readers -> catalog.get());
    }

    /** Returns the files that may hold matching rows. Those that it does not open get even spans that cover them. */
    public List<FilePlan> plan(Filter filter) {
        try (CatalogTable table = open()) {
            List<Member> members = table.members(filter);
            List<List<BlockletSpan>> spans = members.size() <= MOST_FILES_OPENED
                    ? table.blocklets(members, filter)
                    : members.stream().map(PinnedTable::evenSpans).toList();
            return IntStream.range(0, members.size())
                    .filter(i -> !spans.get(i).isEmpty())
                    .mapToObj(i -> members.get(i).plan(spans.get(i)))
                    .toList();
        }
    }

    private Catalog reopen() {
        return state(storage, locations.get(0), version);
    }

    private static Catalog state(Storage storage, String location, long version) {
        Log log = new Log(storage, location);
        return TableState.owning(log, log.open(version));
    }

    private static List<BlockletSpan> evenSpans(Member member) {
        long count = member.blocklets();
        long bytes = (member.file().length() + count - 1) / Math.max(1, count);
        return LongStream.range(0, count)
                .mapToObj(i -> new BlockletSpan(i * bytes, bytes, (int) ((member.rows() + i) / count)))
                .toList();
    }
}
