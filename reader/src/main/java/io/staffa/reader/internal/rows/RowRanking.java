package io.staffa.reader.internal.rows;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.Scanner;
import java.util.Arrays;

/**
 * Finds the numbers of the first rows in an order. Under a limit it keeps little more than that many keys, and skips
 * the blocklets and zones whose bounds cannot beat the last of them.
 */
final class RowRanking {
    /** A row's number, and its share of the sort's arrays and of spare capacity. */
    private static final int OVERHEAD_PER_ROW = 48;

    private static final long MOST_BYTES = 1 << 30;

    private final Projection keyColumns;
    private final RowOrder order;
    private final long limit;
    private final long budget;
    private Batch keys;
    private LongVector rowNumbers = new LongVector(DataType.BIGINT);
    /** Whether the first {@code limit} keys are sorted, so that a new row must beat the last of them. */
    private boolean hasThreshold;

    RowRanking(Schema file, RowOrder fileOrder, long limit, long budget) {
        this.keyColumns = Projection.of(
                file, Arrays.stream(fileOrder.columns()).distinct().toArray());
        this.order = RowOrder.bind(fileOrder.describe(file), keyColumns.schema());
        this.limit = limit;
        this.budget = budget;
        this.keys = new Batch(keyColumns.schema());
    }

    long[] rank(Scanner scanner) {
        Workspace workspace = scanner.workspace();
        int leading = keyColumns.columns()[0];
        while (scanner.nextBlocklet()) {
            if (hasThreshold && isOutranked(workspace.file().column(leading).statistics(), workspace.blocklet())) {
                scanner.countOutranked(Scanner.Unit.BLOCKLET);
                continue;
            }
            while (scanner.nextZone()) {
                if (hasThreshold
                        && isOutranked(
                                scanner.zoneStatistics(leading),
                                workspace.selection().zone())) {
                    scanner.countOutranked(Scanner.Unit.ZONE);
                } else if (scanner.selectMatches()) {
                    add(scanner.read(keyColumns), workspace, scanner.zoneFirstRow());
                }
            }
        }
        keepBest();
        long[] ranked = Arrays.copyOf(rowNumbers.values(), rowNumbers.size());
        keys = new Batch(keyColumns.schema());
        rowNumbers = new LongVector(DataType.BIGINT);
        return ranked;
    }

    private boolean isOutranked(Statistics bounds, int unit) {
        ColumnVector threshold = keys.column(0);
        int last = (int) limit - 1;
        if (threshold.isNull(last)) {
            return false;
        }
        if (bounds.isAllNull(unit)) {
            return true;
        }
        int comparison = order.descending()[0]
                ? threshold.compare(last, bounds.maxes(), unit)
                : bounds.mins().compare(unit, threshold, last);
        // A tie goes to the earlier row, unless a later column may break it.
        return comparison > 0 || (comparison == 0 && order.size() == 1);
    }

    private void add(Batch rows, Workspace workspace, long firstRow) {
        int[] positions = workspace.mask();
        int count = 0;
        for (int i = 0; i < rows.rowCount(); i++) {
            if (!hasThreshold || order.compare(rows, i, keys, (int) limit - 1) < 0) {
                positions[count++] = i;
                rowNumbers.appendLong(firstRow + workspace.selection().rows()[i]);
            }
        }
        keys.appendRows(rows, positions, 0, count);
        if (keys.rowCount() / 2 >= limit || (keys.rowCount() > limit && isOverBudget())) {
            keepBest();
        }
        if (isOverBudget()) {
            throw new StaffaException("ORDER BY needs more than its memory budget of " + Math.min(budget, MOST_BYTES)
                    + " bytes. Add or lower a LIMIT, filter more, order by the file's sort key, or allow more memory");
        }
    }

    private boolean isOverBudget() {
        return keys.sizeInBytes() + (long) OVERHEAD_PER_ROW * keys.rowCount() > Math.min(budget, MOST_BYTES);
    }

    private void keepBest() {
        int[] positions = order.sort(keys);
        int count = (int) Math.min(limit, positions.length);
        Batch best = new Batch(keyColumns.schema());
        best.appendRows(keys, positions, 0, count);
        LongVector bestNumbers = new LongVector(DataType.BIGINT);
        bestNumbers.appendRows(rowNumbers, positions, 0, count);
        keys = best;
        rowNumbers = bestNumbers;
        hasThreshold = count == limit;
    }
}
