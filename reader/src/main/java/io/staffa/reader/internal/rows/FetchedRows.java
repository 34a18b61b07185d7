package io.staffa.reader.internal.rows;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.value.Widening;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.Scanner;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows whose ids are known, in order: from a search, or as an index is walked. They are fetched in growing slices. */
final class FetchedRows implements Batches {
    private static final int FIRST_SLICE_ROWS = 16;
    private static final long MOST_SLICE_BYTES = 64 << 20;

    private final Scanner scanner;
    private final Projection projection;
    private final long sliceBytes;
    private @Nullable IndexWalk walk;
    private boolean wantsOnlyKeys;
    private long rowsWanted;
    private long[] ids;
    private int next;
    private int sliceRows = FIRST_SLICE_ROWS;

    FetchedRows(Execution execution, Projection projection, long[] ids) {
        this.scanner = execution.scanner();
        this.projection = projection;
        this.sliceBytes = Math.min(MOST_SLICE_BYTES, execution.memoryBudget() / 4);
        this.ids = ids;
    }

    static FetchedRows along(IndexWalk walk, Execution execution, Projection projection, RowOrder order, long limit) {
        FetchedRows rows = new FetchedRows(execution, projection, new long[0]);
        rows.walk = walk;
        rows.wantsOnlyKeys = Arrays.equals(projection.columns(), order.columns());
        rows.rowsWanted = limit;
        return rows;
    }

    @Override
    public @Nullable Batch next() {
        if (walk != null && next == ids.length) {
            Batch entries = walk.next();
            if (entries != null && wantsOnlyKeys && keepsEveryBit(entries.column(0))) {
                rowsWanted -= entries.rowCount();
                return new Batch(
                        projection.schema(),
                        List.of(Widening.widen(
                                entries.column(0), projection.schema().field(0).type())));
            }
            takeIds(entries, walk);
        }
        return next == ids.length ? null : fetchSlice();
    }

    /** An index holds one float for both zeros, and one for all NaNs. */
    private static boolean keepsEveryBit(ColumnVector keys) {
        return !keys.type().kind().isFloating()
                || IntStream.range(0, keys.size())
                        .allMatch(row -> keys.isNull(row) || Math.abs(((LongVector) keys).doubleAt(row)) > 0);
    }

    /** Takes enough ids for a slice, as fetching is cheaper the more rows share each page. */
    private void takeIds(@Nullable Batch first, IndexWalk source) {
        LongVector numbers = new LongVector(DataType.BIGINT);
        for (Batch entries = first;
                entries != null;
                entries = numbers.size() < Math.min(rowsWanted, sliceRows) ? source.next() : null) {
            numbers.appendRange(Entries.rows(entries), 0, entries.rowCount());
        }
        ids = Arrays.stream(numbers.values(), 0, (int) Math.min(rowsWanted, numbers.size()))
                .map(scanner::idOf)
                .toArray();
        rowsWanted -= ids.length;
        next = 0;
    }

    private Batch fetchSlice() {
        Batch rows = null;
        for (int asked = sliceRows; rows == null; asked = Math.max(1, asked / 8)) {
            sliceRows = asked;
            int end = next + Math.min(asked, ids.length - next);
            rows = RowFetcher.fetchWithin(sliceBytes, scanner, projection, Arrays.copyOfRange(ids, next, end));
        }
        next += rows.rowCount();
        // Each slice is a pass over the files, so slices grow as far as the rows' width allows.
        sliceRows = (int) Math.max(1, Math.min(16L * sliceRows, sliceBytes / 2 * rows.rowCount() / rows.sizeInBytes()));
        return rows;
    }
}
