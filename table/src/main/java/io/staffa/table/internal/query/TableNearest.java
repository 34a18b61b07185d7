package io.staffa.table.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.GeometryVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.internal.query.Query;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Orders rows by distance across files, nearest box first, and opens no file that cannot beat the rows kept. */
final class TableNearest {
    private static final int PEAK_FACTOR = 4;
    private static final RowOrder BY_KEYS = new RowOrder(new int[] {0, 1}, new boolean[2]);

    private final Query query;
    private final Nearness order;
    private final Schema carried;
    private final String column;

    TableNearest(Schema table, Query query, Nearness order) {
        this.query = query;
        this.order = order;
        this.column = table.field(order.column()).name();
        this.carried = query.columnsAnd(table, List.of(column));
    }

    Batch run(FileWalk files, Catalog catalog) {
        // Ties keep the order of the files, so each row carries its distance and its file's position.
        Batch keys = new Batch(Schemas.unnamed(List.of(DataType.DOUBLE, DataType.BIGINT)));
        Batch rows = new Batch(carried);
        ToDoubleFunction<Member> least = member -> catalog.leastMetres(member, order);
        files.sortBy(least);
        for (Member next = files.peek(); next != null; next = files.peek()) {
            if (keys.rowCount() == query.limit()
                    && least.applyAsDouble(next) > keys.longs(0).doubleAt(keys.rowCount() - 1)) {
                break;
            }
            files.next();
            addFile(files, next.position(), rows, keys);
            if (keys.rowCount() >= query.limit()) {
                int[] sorted = BY_KEYS.sort(keys);
                keys = RowOrder.pick(keys, sorted, query.limit());
                rows = RowOrder.pick(rows, sorted, query.limit());
            }
        }
        files.close();
        return Schemas.view(
                RowOrder.pick(rows, BY_KEYS.sort(keys), query.limit()),
                query.columns().names());
    }

    private void addFile(FileWalk files, int position, Batch rows, Batch keys) {
        Scan scan = files.scan();
        // A recheck could drop the file's best, so then all its rows are taken.
        if (files.filter().isExact()) {
            scan = (files.columns().isStored(column)
                            ? scan.orderByDistance(column, order.longitude(), order.latitude())
                            : scan)
                    .limit(query.limit());
        }
        try (Result found = new FileResult(scan, files.filter(), carried)) {
            for (Batch batch = found.nextBatch(); batch != null; batch = found.nextBatch()) {
                GeometryVector shapes = (GeometryVector) batch.column(column);
                for (int row = 0; row < batch.rowCount(); row++) {
                    keys.longs(0).appendDouble(shapes.distanceSphere(row, order.longitude(), order.latitude()));
                    keys.longs(1).appendLong(position);
                }
                rows.appendRange(batch, 0, batch.rowCount());
                if (PEAK_FACTOR * rows.sizeInBytes() > query.memoryBudget()) {
                    throw new StaffaException("Ordering by distance across files needs more than its memory budget of "
                            + query.memoryBudget()
                            + " bytes. Add or lower a LIMIT, select fewer columns, or allow more memory");
                }
            }
            files.record(found.stats());
        }
    }
}
