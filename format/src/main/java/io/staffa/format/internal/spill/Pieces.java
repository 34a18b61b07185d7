package io.staffa.format.internal.spill;

import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.Futures;
import io.staffa.format.internal.Workers;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.sort.RowOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows that wait in memory to be sorted. They are held in small batches, so that no array is ever grown or copied. */
final class Pieces {
    /** Sorting needs about this much per row: keys and positions, twice, and a column's ranks. */
    private static final int SORT_BYTES_PER_ROW = 40;

    /** Rows pass through two buffers on their way in, and two slices on their way out. */
    private static final int COPIES_OF_A_PIECE = 4;

    private static final int BYTES_PER_VECTOR = 128;

    /** G1 cuts the heap into regions of this size, and gives whole ones to an array of half a region or more. */
    static final long REGION_BYTES = Math.min(
            32 << 20, Math.max(1 << 20, Long.highestOneBit(Runtime.getRuntime().maxMemory() / 1024 - 1)));

    /** Rows are wide if they take this many times what their keys do. */
    private static final int WIDE_FACTOR = 3;

    /** Keys this long are compared where they lie: a heap with large pieces all over may have no gap for a copy of them all. */
    private static final int LONG_KEY_BYTES = 4 << 10;

    private static final int MOST_ROWS = 1 << 27;

    private final Schema schema;
    private final RowOrder order;
    private final Workers workers;
    private final List<Batch> pieces = new ArrayList<>();

    /** Gives back the buffer that a worker is making the next piece of. */
    private @Nullable Future<Batch> copying;

    private int rowCount;
    private long bytes;
    private long keyBytes;
    private long largestBytes;

    Pieces(Schema schema, RowOrder order, Workers workers) {
        this.schema = schema;
        this.order = order.distinct();
        this.workers = workers;
    }

    /** Takes over a full buffer, and returns an empty one. */
    Batch add(Batch buffer) {
        Batch spare = awaitCopy();
        count(buffer);
        copying = workers.submit(() -> {
            pieces.add(copyOf(buffer));
            buffer.clear();
            return buffer;
        });
        return spare;
    }

    /** Takes over some rows as they are. */
    void adopt(Batch rows) {
        var unused = awaitCopy();
        count(rows);
        pieces.add(rows);
    }

    private Batch awaitCopy() {
        Batch spare = copying == null ? new Batch(schema) : Futures.await(copying);
        copying = null;
        return spare;
    }

    /**
     * Returns a copy with no spare room. Wide rows are sorted now, while they are cached, so that they are later fetched
     * from one end of their piece to the other, and not from all over memory.
     */
    private Batch copyOf(Batch rows) {
        if (order.size() == 0 || rows.sizeInBytes() < WIDE_FACTOR * keyBytesOf(rows)) {
            return rows.copy();
        }
        return RowOrder.pick(rows, order.sort(rows), rows.rowCount());
    }

    private long keyBytesOf(Batch rows) {
        return Arrays.stream(order.columns())
                .mapToLong(column -> rows.column(column).sizeInBytes())
                .sum();
    }

    private void count(Batch piece) {
        rowCount += piece.rowCount();
        for (int column = 0; column < schema.size(); column++) {
            bytes += heapTakenBy(piece.column(column).sizeInBytes());
        }
        bytes += (long) BYTES_PER_VECTOR * schema.positionCount();
        largestBytes = Math.max(largestBytes, piece.sizeInBytes());
        keyBytes += keyBytesOf(piece);
    }

    private static long heapTakenBy(long array) {
        return array < REGION_BYTES / 2 ? array : (array / REGION_BYTES + 1) * REGION_BYTES;
    }

    boolean isEmpty() {
        return rowCount == 0;
    }

    /** Returns whether holding and sorting the rows takes less memory than this. */
    boolean fits(long memory) {
        long sorting = order.size() == 0 ? 0 : keyBytes + (long) SORT_BYTES_PER_ROW * rowCount;
        return bytes + sorting + COPIES_OF_A_PIECE * largestBytes < memory
                && keyBytes < ExternalSorter.MOST_BUFFER_BYTES
                && rowCount < MOST_ROWS;
    }

    /** Gives up the rows, in order. */
    Batches sorted() {
        var unused = awaitCopy();
        int[] positions = positions();
        if (positions != null) {
            return new Gathering(schema, List.copyOf(pieces), positions, workers);
        }
        // Each piece is freed as the next is taken.
        Deque<Batch> left = new ArrayDeque<>(pieces);
        return left::poll;
    }

    /** Returns the rows' positions in order, or null if that is how they came. */
    private int @Nullable [] positions() {
        if (order.size() == 0 || pieces.isEmpty()) {
            return null;
        }
        if (keyBytes > (long) LONG_KEY_BYTES * rowCount) {
            return positionsByComparing();
        }
        List<ColumnVector> columns =
                Arrays.stream(order.columns()).mapToObj(this::whole).toList();
        List<Field> fields = IntStream.range(0, columns.size())
                .mapToObj(i -> Field.of("key" + i, columns.get(i).type()))
                .toList();
        Batch keys = new Batch(Schema.of(fields), columns);
        RowOrder byKeys = new RowOrder(RadixSort.identity(order.size()), order.descending());
        return byKeys.isSorted(keys) ? null : byKeys.sort(keys, workers);
    }

    private int[] positionsByComparing() {
        record Row(Batch piece, int row, int position) {}
        List<Row> rows = new ArrayList<>(rowCount);
        for (Batch piece : pieces) {
            for (int row = 0; row < piece.rowCount(); row++) {
                rows.add(new Row(piece, row, rows.size()));
            }
        }
        rows.sort((a, b) -> order.compare(a.piece, a.row, b.piece, b.row));
        return rows.stream().mapToInt(Row::position).toArray();
    }

    private ColumnVector whole(int column) {
        if (pieces.size() == 1) {
            return pieces.get(0).column(column);
        }
        ColumnVector all = ColumnVector.of(schema.field(column).type());
        all.grow(rowCount);
        all.clear();
        if (all instanceof BytesVector text) {
            int length = pieces.stream()
                    .mapToInt(piece -> piece.bytes(column).data().length)
                    .sum();
            text.allocate(length);
            text.release(length);
        }
        pieces.forEach(piece -> all.appendRange(piece.column(column), 0, piece.rowCount()));
        return all;
    }
}
