package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.reader.internal.query.QueryScan;
import io.staffa.reader.internal.scan.Resources;
import io.staffa.reader.internal.source.Relation;
import io.staffa.table.internal.log.Change;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.TableState;
import io.staffa.table.internal.log.Transaction;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.roaringbitmap.RoaringBitmap;

/** Finds rows of a table, and records them in a change as deleted. */
public record RowDeleter(TableState table, Relation relation, Change change) implements AutoCloseable {
    /** Starts a change to a transaction's base, after which the table has this layout. */
    public static RowDeleter of(Transaction transaction, Layout layout) {
        TableState table = new TableState(transaction.log(), transaction.base(), layout.schema());
        return new RowDeleter(table, table.openRelation(), new Change(layout));
    }

    /** Picks rows to delete. */
    interface Picker {
        /** Returns the positions of the rows that are to go, given the columns that were asked for. */
        int[] pick(Batch columns);
    }

    /** Deletes the rows that meet a filter, and returns how many. */
    public long delete(Filter filter) {
        return delete(filter, List.of(), values -> RadixSort.identity(values.rowCount()));
    }

    /** Deletes the rows that meet a filter and are picked, and returns how many. */
    long delete(Filter filter, List<String> tested, Picker picker) {
        Map<Integer, RoaringBitmap> found = new TreeMap<>();
        new QueryScan(relation, table)
                .select(tested.isEmpty() ? List.of(Schemas.cheapColumn(table.schema())) : tested)
                .filter(filter)
                // A picker may write rows, whose order must not depend on timing.
                .threads(tested.isEmpty() ? Resources.DEFAULTS.threads() : 1)
                .forEachZone((values, scanner) -> {
                    synchronized (found) {
                        for (int row : picker.pick(values)) {
                            found.computeIfAbsent(scanner.plan().position(), position -> new RoaringBitmap())
                                    .add((int) scanner.zoneFirstRow()
                                            + scanner.selection().rows()[row]);
                        }
                    }
                });
        found.forEach((position, rows) -> change.delete(position, table.split(position), rows));
        return found.values().stream()
                .mapToLong(RoaringBitmap::getLongCardinality)
                .sum();
    }

    @Override
    public void close() {
        relation.close();
    }
}
