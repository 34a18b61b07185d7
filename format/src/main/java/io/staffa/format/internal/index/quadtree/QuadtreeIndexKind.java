package io.staffa.format.internal.index.quadtree;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.index.IndexBuilder;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.internal.index.boxes.BoxIndexKind;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.value.FloatCodes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A tree of boxes whose leaves and nodes are runs of a quadtree's cells. The cells halve the ordered bits of the two
 * coordinates as doubles, so they need no extent, and reach any depth. A shape is placed by its box's lower corner.
 */
public final class QuadtreeIndexKind extends BoxIndexKind {
    /** An entry's path from the root has 128 bits, in its first two columns. */
    static final int PATH_COLUMNS = 2;

    @Override
    public String name() {
        return "quadtree";
    }

    @Override
    public boolean takesAxes(int axes) {
        return axes == 2;
    }

    @Override
    public RowOrder order() {
        return new RowOrder(new int[] {0, 1}, new boolean[PATH_COLUMNS]);
    }

    @Override
    public Batch withSortKeys(Batch entries) {
        LongVector upper = new LongVector(DataType.BIGINT);
        LongVector lower = new LongVector(DataType.BIGINT);
        for (int row = 0; row < entries.rowCount(); row++) {
            long x = orderedBits(entries.longs(0), row);
            long y = orderedBits(entries.longs(1), row);
            upper.appendLong((spread(x >>> 32) << 1 | spread(y >>> 32)) ^ Long.MIN_VALUE);
            lower.appendLong((spread(x) << 1 | spread(y)) ^ Long.MIN_VALUE);
        }
        List<ColumnVector> vectors = new ArrayList<>(List.of(upper, lower));
        IntStream.range(0, entries.schema().size()).mapToObj(entries::column).forEach(vectors::add);
        return new Batch(
                Schemas.unnamed(vectors.stream().map(ColumnVector::type).toList()), vectors);
    }

    @Override
    public IndexBuilder builder(Schema entries, IndexOutput out) {
        return new CellCutter(entries, out);
    }

    /** Returns unsigned bits that sort as the values do, NULL last. Rounding only moves an entry; bounds are exact. */
    private static long orderedBits(LongVector values, int row) {
        if (values.isNull(row)) {
            return -1;
        }
        TypeKind kind = values.type().kind();
        long stored = values.longAt(row);
        long bits = Double.doubleToLongBits(kind.isFloating() ? FloatCodes.value(kind, stored) : (double) stored);
        return bits ^ (bits >> 63 | Long.MIN_VALUE);
    }

    /** Moves the lower 32 bits to the even places. */
    private static long spread(long value) {
        long bits = value & 0xFFFFFFFFL;
        bits = (bits | bits << 16) & 0x0000FFFF0000FFFFL;
        bits = (bits | bits << 8) & 0x00FF00FF00FF00FFL;
        bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FL;
        bits = (bits | bits << 2) & 0x3333333333333333L;
        return (bits | bits << 1) & 0x5555555555555555L;
    }
}
