package io.staffa.reader.internal.scan;

import io.staffa.format.TypeKind;
import io.staffa.format.internal.file.BlockletFetch;
import io.staffa.format.internal.file.StoredColumns;
import io.staffa.format.internal.filter.Condition;
import io.staffa.reader.internal.source.FileShape;
import io.staffa.reader.internal.source.FileView;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The columns that a query decodes in the rows that match, by their positions in the table.
 *
 * @param needsEveryMatch false if they are wanted only of rows that are returned, which may be very few
 * @param spareWholeBlocklets whether a blocklet's metadata answers the query where all its rows match
 */
public record Reads(int[] columns, boolean needsEveryMatch, boolean spareWholeBlocklets) {
    public static Reads ofRows(Projection projection) {
        return new Reads(projection.columns(), false, false);
    }

    /** Returns the columns that a file stores for these, with all inside them. */
    BitSet storedIn(FileView view) {
        return stored(view, Arrays.stream(columns).map(view.shape()::storedAt), true);
    }

    /** Returns the columns that a file stores for these and for a plan's filter. */
    BitSet storedWithFilter(SplitPlan plan) {
        BitSet stored = storedIn(plan.view);
        stored.or(testedBy(plan.condition, plan.view));
        return stored;
    }

    /** Loads what tells where those lie, if any blocklet is left to read. */
    void locate(SplitPlan plan) {
        if (plan.firstBlocklet < plan.endBlocklet) {
            BlockletFetch.locate(plan.view.file(), storedWithFilter(plan));
        }
    }

    /** Returns the columns that a file stores for a condition's. Of a nested one, it asks only where that is NULL. */
    static BitSet testedBy(Condition condition, FileView view) {
        FileShape shape = view.shape();
        return stored(
                view,
                condition.columns().stream()
                        .mapToInt(number -> shape.isDerived(number) ? shape.storedAt(shape.columnOf(number)) : number),
                false);
    }

    private static BitSet stored(FileView view, IntStream positions, boolean withChildren) {
        StoredColumns file = view.file().columns();
        BitSet stored = new BitSet();
        positions
                .filter(position -> position >= 0)
                .flatMap(position -> withChildren || file.field(position).type().kind() == TypeKind.GEOMETRY
                        ? file.subtree(position)
                        : IntStream.of(position))
                .forEach(stored::set);
        return stored;
    }
}
