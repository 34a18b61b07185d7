package io.staffa.reader.internal.rows;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.Selection;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.Scanner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the numbers of the first rows in an order. Under a limit it keeps little more than that many keys, visits the
 * most promising blocklets and zones first, and skips those whose bounds cannot beat the last key kept.
 */
final class RowRanking {
    /** A row's share of the sort's arrays and of spare capacity. */
    private static final int OVERHEAD_PER_ROW = 40;

    private static final long MOST_BYTES = 1 << 30;

    private final Projection keyColumns;
    /** The order of {@link #keys}, whose last column is the row number, so that ties keep file order. */
    private final RowOrder order;

    private final LongVector zoneRowNumbers = new LongVector(DataType.BIGINT);
    private final long limit;
    private final long budget;
    private Batch keys;
    /** Whether the first {@code limit} keys are sorted, so that a new row must beat the last of them. */
    private boolean hasThreshold;

    RowRanking(Schema file, RowOrder fileOrder, long limit, long budget) {
        this.keyColumns = Projection.of(
                file, Arrays.stream(fileOrder.columns()).distinct().toArray());
        RowOrder byKeys = RowOrder.bind(fileOrder.describe(file), keyColumns.schema());
        int[] columns = Arrays.copyOf(byKeys.columns(), byKeys.size() + 1);
        columns[byKeys.size()] = keyColumns.columns().length;
        this.order = new RowOrder(columns, Arrays.copyOf(byKeys.descending(), columns.length));
        this.keys = new Batch(Schemas.unnamed(
                Stream.concat(keyColumns.schema().fields().stream().map(Field::type), Stream.of(DataType.BIGINT))
                        .toList()));
        this.limit = limit;
        this.budget = Math.min(budget, MOST_BYTES);
    }

    long[] rank(Execution execution) {
        Batch candidates = TopCandidates.find(execution, keyColumns.columns()[0], order.descending()[0], limit);
        if (candidates == null) {
            scan(execution.scanner());
        } else {
            addCandidates(candidates, execution.workspace());
        }
        keepBest();
        return Arrays.copyOf(rowNumbers().values(), keys.rowCount());
    }

    private void addCandidates(Batch entries, Workspace workspace) {
        LongVector rows = Entries.rows(entries);
        List<ColumnVector> vectors = new ArrayList<>(List.of(entries.column(1)));
        if (keyColumns.columns().length > 1) {
            Batch fetched = RowFetcher.fetch(workspace, keyColumns, Arrays.copyOf(rows.values(), rows.size()));
            IntStream.range(1, keyColumns.columns().length)
                    .mapToObj(fetched::column)
                    .forEachOrdered(vectors::add);
        }
        vectors.add(rows);
        keys = new Batch(keys.schema(), vectors);
    }

    private void scan(Scanner scanner) {
        StaffaFile file = scanner.workspace().file();
        Statistics bounds = file.column(keyColumns.columns()[0]).statistics();
        boolean bestFirst = limit < file.footer().rowCount() / 8;
        for (int blocklet : bestFirst ? byPromise(bounds) : RadixSort.identity(bounds.size())) {
            if (!scanner.open(blocklet)) {
                continue;
            }
            if (isOutranked(bounds, blocklet, file.blocklet(blocklet).firstRow())) {
                scanner.countOutrankedBlocklet();
            } else if (bestFirst && (hasThreshold || scanner.matchesWholeBlocklet())) {
                for (int zone : byPromise(scanner.zoneStatistics(keyColumns.columns()[0]))) {
                    if (scanner.moveToZone(zone)) {
                        addZone(scanner);
                    }
                }
            } else {
                while (scanner.nextZone()) {
                    addZone(scanner);
                }
            }
        }
    }

    private int[] byPromise(Statistics bounds) {
        return RowOrder.of(order.descending()[0] ? bounds.maxes() : bounds.mins(), order.descending()[0]);
    }

    private boolean isOutranked(Statistics bounds, int unit, long firstRow) {
        if (!hasThreshold) {
            return false;
        }
        int last = (int) limit - 1;
        int comparison = compareBound(bounds, unit, keys.column(0), last, order.descending()[0]);
        return comparison > 0
                || (comparison == 0
                        && keyColumns.columns().length == 1
                        && firstRow > rowNumbers().longAt(last));
    }

    /** Compares the best value that a unit may hold with a row's; a negative result puts the unit first. */
    static int compareBound(Statistics bounds, int unit, ColumnVector values, int row, boolean descending) {
        if (values.isNull(row) || bounds.isAllNull(unit)) {
            return Boolean.compare(bounds.isAllNull(unit), values.isNull(row));
        }
        return descending
                ? values.compare(row, bounds.maxes(), unit)
                : bounds.mins().compare(unit, values, row);
    }

    private void addZone(Scanner scanner) {
        Selection selection = scanner.workspace().selection();
        if (hasThreshold
                && isOutranked(
                        scanner.zoneStatistics(keyColumns.columns()[0]), selection.zone(), scanner.zoneFirstRow())) {
            scanner.countOutrankedZone();
        } else if (scanner.selectMatches()) {
            zoneRowNumbers.clear();
            for (int i = 0; i < selection.count(); i++) {
                zoneRowNumbers.appendLong(scanner.zoneFirstRow() + selection.rows()[i]);
            }
            List<ColumnVector> vectors = new ArrayList<>();
            for (int column : keyColumns.columns()) {
                vectors.add(scanner.cursor(column).read());
            }
            vectors.add(zoneRowNumbers);
            add(new Batch(keys.schema(), vectors), scanner.workspace().mask());
        }
    }

    private void add(Batch rows, int[] positions) {
        int count = 0;
        for (int i = 0; i < rows.rowCount(); i++) {
            if (!hasThreshold || order.compare(rows, i, keys, (int) limit - 1) < 0) {
                positions[count++] = i;
            }
        }
        keys.appendRows(rows, positions, 0, count);
        if (keys.rowCount() / 2 >= limit || (keys.rowCount() > limit && (!hasThreshold || heldBytes() > budget))) {
            keepBest();
        }
        // Without room for a good many more, every zone would set off another sort.
        if (heldBytes() > (hasThreshold && keys.rowCount() == limit ? budget * 3 / 4 : budget)) {
            throw new StaffaException("ORDER BY needs more than its memory budget of " + budget
                    + " bytes. Add or lower a LIMIT, filter more, order by the file's sort key, or allow more memory");
        }
    }

    private long heldBytes() {
        return keys.sizeInBytes() + (long) OVERHEAD_PER_ROW * keys.rowCount();
    }

    private LongVector rowNumbers() {
        return keys.longs(keyColumns.columns().length);
    }

    private void keepBest() {
        keys = order.first(keys, limit);
        hasThreshold = keys.rowCount() == limit;
    }
}
