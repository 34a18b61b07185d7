package io.staffa.reader.internal.rows;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.reader.internal.scan.Operator;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.Scanner;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The matching rows in an order that the file does not have. Only their keys are sorted; the rest is then fetched. */
public final class OrderedRows implements Operator {
    private static final int FIRST_SLICE_ROWS = 16;
    private static final long MOST_SLICE_BYTES = 64 << 20;

    private final Projection projection;
    private final RowRanking ranking;
    private final long sliceBytes;
    private long @Nullable [] rowNumbers;
    private int next;
    private int sliceRows = FIRST_SLICE_ROWS;

    public OrderedRows(Projection projection, Schema file, RowOrder order, long limit, long memoryBudget) {
        this.projection = projection;
        this.ranking = new RowRanking(file, order, limit, memoryBudget);
        this.sliceBytes = Math.min(MOST_SLICE_BYTES, memoryBudget / 4);
    }

    @Override
    public Schema schema() {
        return projection.schema();
    }

    @Override
    public @Nullable Batch next(Scanner scanner) {
        if (rowNumbers == null) {
            rowNumbers = ranking.rank(scanner);
        }
        if (next == rowNumbers.length) {
            return null;
        }
        Batch rows = null;
        for (; rows == null; sliceRows = Math.max(1, sliceRows / 8)) {
            int end = next + Math.min(sliceRows, rowNumbers.length - next);
            rows = RowFetcher.fetchWithin(
                    sliceBytes, scanner.workspace(), projection, Arrays.copyOfRange(rowNumbers, next, end));
        }
        int count = rows.rowCount();
        next += count;
        // Each slice is a pass over the file, so slices grow as far as the rows' width allows.
        sliceRows = (int) Math.max(1, Math.min(16L * count, sliceBytes / 2 * count / rows.sizeInBytes()));
        return rows;
    }
}
