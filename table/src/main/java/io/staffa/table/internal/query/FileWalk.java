package io.staffa.table.internal.query;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.ScanStats;
import io.staffa.reader.internal.query.Query;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Steps through the files that a query's filter leaves of a catalog, one open at a time. */
final class FileWalk implements AutoCloseable {
    private record Open(Member member, OpenFiles.Loan loan, FileFilter filter) {}

    private final CatalogTable table;
    private final Query query;
    private List<Member> members;
    private final Map<String, ScanStats.Skip> skips = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private long blockletsRead;
    private long zonesRead;
    private long zonesFromMetadata;
    private int next;
    private @Nullable Open open;
    private @Nullable Result rows;

    FileWalk(CatalogTable table, Query query) {
        this.table = table;
        this.query = query;
        this.members = table.members(query.filter());
        Catalog.Totals all = table.catalog().totals();
        skip(new ScanStats.Skip(
                table.catalog().level(),
                all.blocklets() - members.stream().mapToLong(Member::blocklets).sum(),
                all.zones() - members.stream().mapToLong(Member::zones).sum()));
    }

    /** Returns whether the files' rows, one file after another, are in an order. */
    boolean follows(List<SortColumn> order) {
        if (!RowOrder.bind(table.sortKey(), table.schema()).startsWith(RowOrder.bind(order, table.schema()))) {
            return false;
        }
        KeyRange before = null;
        for (Member member : members) {
            KeyRange keys = member.keys();
            if (!order.isEmpty() && (keys == null || (before != null && !before.precedes(keys)))) {
                return false;
            }
            before = keys;
        }
        return true;
    }

    /** Changes the order of the files, before any is opened. */
    void sortBy(ToDoubleFunction<Member> rank) {
        members = members.stream()
                .map(member -> Map.entry(member, rank.applyAsDouble(member)))
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns the file that {@link #next} would open, or null. */
    @Nullable
    Member peek() {
        return next == members.size() ? null : members.get(next);
    }

    boolean next() {
        close();
        if (next == members.size()) {
            return false;
        }
        Member member = members.get(next++);
        FileFilter filter = FileFilters.rewrite(query.filter(), table.schema(), member);
        open = new Open(member, table.readers().borrow(member), filter);
        return true;
    }

    FileFilter filter() {
        return requireNonNull(open).filter;
    }

    FileColumns columns() {
        return filter().columns();
    }

    /** Returns a scan of the file, whose rows must still go through {@link FileFilter#keep}. */
    Scan scan() {
        Open file = requireNonNull(open);
        return file.member
                .scan(file.loan.reader())
                .filter(file.filter.onFile())
                .memoryBudget(query.memoryBudget())
                .plan(query.plan())
                .threads(query.threads());
    }

    /** Returns the next matching rows of any file, as some of the table's columns, or null at the end. */
    @Nullable
    Batch nextRows(Schema schema) {
        Batch batch = rows == null ? null : rows.nextBatch();
        while (batch == null && next()) {
            Scan scan = scan();
            // Without a limit all rows are sorted together anyway, and a recheck could drop the file's best.
            if (query.limit() != Long.MAX_VALUE && filter().isExact()) {
                scan = scan.limit(query.limit())
                        .orderBy(query.order().stream()
                                .filter(column -> columns().isStored(column.name()))
                                .toList());
            }
            rows = new FileResult(scan, filter(), schema);
            batch = rows.nextBatch();
        }
        return batch;
    }

    /** Adds what one file's scan read and skipped. */
    void record(ScanStats stats) {
        blockletsRead += stats.blockletsRead();
        zonesRead += stats.zonesRead();
        zonesFromMetadata += stats.zonesFromMetadata();
        stats.skips().forEach(this::skip);
        if (notes.isEmpty()) {
            stats.notes()
                    .forEach(note ->
                            notes.add("In " + requireNonNull(open).member.file().location() + ": " + note));
        }
    }

    /** Returns the counts of the files that are done with. */
    ScanStats stats(long rowsReturned) {
        return new ScanStats(
                table.catalog().totals().blocklets(),
                blockletsRead,
                table.catalog().totals().zones(),
                zonesRead,
                zonesFromMetadata,
                rowsReturned,
                List.copyOf(skips.values()),
                List.copyOf(notes));
    }

    private void skip(ScanStats.Skip skip) {
        skips.merge(
                skip.level(),
                skip,
                (a, b) -> new ScanStats.Skip(a.level(), a.blocklets() + b.blocklets(), a.zones() + b.zones()));
    }

    /** Leaves the open file, if any. */
    @Override
    public void close() {
        if (rows != null) {
            rows.close();
            record(rows.stats());
            rows = null;
        }
        if (open != null) {
            open.loan.close();
            open = null;
        }
    }
}
