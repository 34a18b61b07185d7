package io.staffa.reader.internal.rows;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Operator;
import io.staffa.reader.internal.scan.Projection;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The matching rows in an order that the file does not have. Their numbers come from an index that holds the order, or
 * from sorting their keys alone. The rest is then fetched.
 */
public final class OrderedRows implements Operator {
    private static final int FIRST_SLICE_ROWS = 16;
    private static final long MOST_SLICE_BYTES = 64 << 20;

    private final Projection projection;
    private final Function<Execution, long[]> ranking;
    private final RowOrder order;

    private final long sliceBytes;
    private long rowsWanted;
    private boolean started;
    private @Nullable IndexWalk walk;
    private long[] rowNumbers = {};
    private int next;
    private int sliceRows = FIRST_SLICE_ROWS;

    private OrderedRows(
            Projection projection, RowOrder order, long limit, long memoryBudget, Function<Execution, long[]> ranking) {
        this.projection = projection;
        this.order = order;
        this.rowsWanted = limit;
        this.ranking = ranking;
        this.sliceBytes = Math.min(MOST_SLICE_BYTES, memoryBudget / 4);
    }

    public static OrderedRows byColumns(
            Projection projection, Schema file, RowOrder order, long limit, long memoryBudget) {
        return new OrderedRows(
                projection,
                order,
                limit,
                memoryBudget,
                execution -> new RowRanking(file, order, limit, memoryBudget).rank(execution));
    }

    public static OrderedRows byDistance(Projection projection, Nearness order, long limit, long memoryBudget) {
        return new OrderedRows(
                projection, RowOrder.NONE, limit, memoryBudget, new NearestRows(order, limit, memoryBudget)::rank);
    }

    @Override
    public Schema schema() {
        return projection.schema();
    }

    @Override
    public @Nullable Batch next(Execution execution) {
        if (!started) {
            started = true;
            walk = IndexWalk.of(execution, order);
            if (walk == null) {
                rowNumbers = ranking.apply(execution);
            }
        }
        if (walk != null && next == rowNumbers.length) {
            Batch entries = walk.next();
            if (entries != null
                    && Arrays.equals(projection.columns(), order.columns())
                    && keepsEveryBit(entries.column(0))) {
                rowsWanted -= entries.rowCount();
                return new Batch(projection.schema(), List.of(entries.column(0)));
            }
            takeRowNumbers(entries, walk);
        }
        return next == rowNumbers.length ? null : fetchSlice(execution.workspace());
    }

    /** An index holds one float for both zeros, and one for all NaNs. */
    private static boolean keepsEveryBit(ColumnVector keys) {
        return !keys.type().kind().isFloating()
                || IntStream.range(0, keys.size())
                        .allMatch(row -> keys.isNull(row) || Math.abs(((LongVector) keys).doubleAt(row)) > 0);
    }

    /** Takes enough numbers for a slice, as fetching is cheaper the more rows share each page. */
    private void takeRowNumbers(@Nullable Batch first, IndexWalk source) {
        LongVector numbers = new LongVector(DataType.BIGINT);
        for (Batch entries = first;
                entries != null;
                entries = numbers.size() < Math.min(rowsWanted, sliceRows) ? source.next() : null) {
            numbers.appendRange(Entries.rows(entries), 0, entries.rowCount());
        }
        rowNumbers = Arrays.copyOf(numbers.values(), (int) Math.min(rowsWanted, numbers.size()));
        rowsWanted -= rowNumbers.length;
        next = 0;
    }

    private Batch fetchSlice(Workspace workspace) {
        Batch rows = null;
        int asked = sliceRows;
        for (; rows == null; asked = Math.max(1, asked / 8)) {
            sliceRows = asked;
            int end = next + Math.min(asked, rowNumbers.length - next);
            rows = RowFetcher.fetchWithin(sliceBytes, workspace, projection, Arrays.copyOfRange(rowNumbers, next, end));
        }
        next += rows.rowCount();
        // Each slice is a pass over the file, so slices grow as far as the rows' width allows.
        sliceRows = (int) Math.max(1, Math.min(16L * sliceRows, sliceBytes / 2 * rows.rowCount() / rows.sizeInBytes()));
        return rows;
    }
}
