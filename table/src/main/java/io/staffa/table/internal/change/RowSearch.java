package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.reader.internal.query.QueryScan;
import io.staffa.reader.internal.source.Relation;
import io.staffa.reader.internal.source.SplitSource;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.roaringbitmap.RoaringBitmap;

/** Finds rows in some files, and collects their numbers. */
final class RowSearch {
    /** Chooses among the rows that meet a filter. */
    interface Picker {
        Picker ALL = values -> RadixSort.identity(values.rowCount());

        /** Returns the positions of the chosen rows, given the columns that were asked for. */
        int[] pick(Batch columns);
    }

    private final Relation relation;
    private final SplitSource source;
    private final Map<Integer, RoaringBitmap> found = new TreeMap<>();

    RowSearch(Relation relation, SplitSource source) {
        this.relation = relation;
        this.source = source;
    }

    /** On one thread, the picker sees the rows in order. It is never called on two at once. */
    void find(Filter filter, List<String> columns, int threads, Picker picker) {
        new QueryScan(relation, source)
                .select(columns.isEmpty() ? List.of(Schemas.cheapColumn(relation.schema())) : columns)
                .filter(filter)
                .threads(threads)
                .forEachZone((values, scanner) -> {
                    synchronized (found) {
                        for (int row : picker.pick(values)) {
                            found.computeIfAbsent(scanner.plan().position(), position -> new RoaringBitmap())
                                    .add((int) scanner.zoneFirstRow()
                                            + scanner.selection().rows()[row]);
                        }
                    }
                });
    }

    /** Returns the rows by their files' positions. */
    Map<Integer, RoaringBitmap> found() {
        return found;
    }
}
