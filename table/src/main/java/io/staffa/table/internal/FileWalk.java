package io.staffa.table.internal;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.ScanStats;
import io.staffa.reader.StaffaReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Steps through the files that a query's filter does not rule out by their partition, one open at a time. */
final class FileWalk implements AutoCloseable {
    private record Open(Member member, StaffaReader reader, FileFilter filter) {}

    private final Folder folder;
    private final Query query;
    private final List<Member> members;
    private final Map<String, ScanStats.Skip> skips = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private long blockletsRead;
    private long zonesRead;
    private long zonesFromMetadata;
    private int next;
    private @Nullable Open open;
    private @Nullable Result rows;

    FileWalk(Folder folder, Query query) {
        FileFilters.check(query.filter, folder.schema());
        this.folder = folder;
        this.query = query;
        this.members = folder.members();
        skip(new ScanStats.Skip("partition", 0, 0));
    }

    boolean next() {
        close();
        while (next < members.size()) {
            Member member = members.get(next++);
            FileColumns columns = new FileColumns(folder.schema(), member.schema, member.file);
            FileFilter filter = FileFilters.rewrite(withFloatKeys(member, columns), columns);
            if (!filter.rulesOut(member.schema)) {
                open = new Open(member, member.borrow(), filter);
                return true;
            }
            skip(new ScanStats.Skip("partition", member.blocklets, member.zones));
        }
        return false;
    }

    /** Returns the query's filter, and its keys' values for widened FLOATs, which the file alone would round. */
    private Filter withFloatKeys(Member member, FileColumns columns) {
        List<Filter> terms = new ArrayList<>(List.of(query.filter));
        for (List<@Nullable Object> prefix : query.keyPrefixes) {
            for (int i = 0; i < Math.min(prefix.size(), member.sortKey.size()); i++) {
                String column = member.sortKey.get(i).name();
                if (columns.isWidenedFloat(column)) {
                    terms.add(Filter.notDistinctFrom(column, prefix.get(i)));
                }
            }
        }
        return terms.size() == 1 ? query.filter : new Filter.And(terms);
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
        return query.perFile.apply(
                file.reader.scan().filter(file.filter.onFile()).memoryBudget(query.memoryBudget));
    }

    /** Returns the next matching rows of any file, as some of the table's columns, or null at the end. */
    @Nullable
    Batch nextRows(Schema schema) {
        Batch batch = rows == null ? null : rows.nextBatch();
        while (batch == null && next()) {
            Scan scan = scan();
            // Without a limit all rows are sorted together anyway, and a recheck could drop the file's best.
            if (query.limit != Long.MAX_VALUE && filter().isExact()) {
                scan = scan.limit(query.limit)
                        .orderBy(query.order.stream()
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
                            notes.add("In " + requireNonNull(open).member.file.location() + ": " + note));
        }
    }

    /** Returns the counts of the files that are done with. */
    ScanStats stats(long rowsReturned) {
        return new ScanStats(
                members.stream().mapToLong(member -> member.blocklets).sum(),
                blockletsRead,
                members.stream().mapToLong(member -> member.zones).sum(),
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
            open.member.giveBack(open.reader);
            open = null;
        }
    }
}
