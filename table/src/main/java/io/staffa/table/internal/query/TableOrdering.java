package io.staffa.table.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.reader.internal.query.Query;

/** Orders rows across files, in memory. Under a limit each file gives only its own best, and only the best are kept. */
final class TableOrdering {
    /** The sorted copy, spare capacity and the sort's arrays. */
    private static final int PEAK_FACTOR = 4;

    private static final long MOST_BYTES = 1L << 32;

    private final Query query;
    private final Schema carried;
    private final RowOrder order;

    TableOrdering(Schema table, Query query) {
        this.query = query;
        this.carried = query.columnsAnd(
                table, query.order().stream().map(SortColumn::name).toList());
        this.order = RowOrder.bind(query.order(), carried);
    }

    Batch run(FileWalk files) {
        long budget = Math.min(MOST_BYTES, query.memoryBudget());
        Batch all = new Batch(carried);
        for (Batch rows = files.nextRows(carried); rows != null; rows = files.nextRows(carried)) {
            all.appendRange(rows, 0, rows.rowCount());
            all = all.rowCount() / 2 >= query.limit() ? order.first(all, query.limit()) : all;
            if (PEAK_FACTOR * all.sizeInBytes() > budget) {
                throw new StaffaException("ORDER BY across files needs more than its memory budget of " + budget
                        + " bytes. Add or lower a LIMIT, filter more, select fewer columns, or allow more memory");
            }
        }
        return Schemas.view(order.first(all, query.limit()), query.columns().names());
    }
}
