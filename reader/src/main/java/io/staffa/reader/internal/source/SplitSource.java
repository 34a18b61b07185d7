package io.staffa.reader.internal.source;

import io.staffa.format.SortColumn;
import io.staffa.format.internal.stats.Statistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists what a query runs on, without opening any file. Splits are known by their positions, which order their rows. Thread-safe. */
public interface SplitSource {
    /** Returns the columns that each file's rows are sorted by. */
    List<SortColumn> sortKey();

    /** Returns sums over all the splits. A table's rows leave out those deleted. */
    Totals totals();

    /** Returns the name of the level that {@link #candidates} applies, or null if it rules nothing out. */
    @Nullable
    String level();

    /** Returns the positions of the splits that may hold rows that match, in order. */
    int[] candidates(BoundFilter filter);

    StoredSplit split(int position);

    /** Returns the bounds of a table's column in each split's whole file, deleted rows included, if they are known. */
    @Nullable
    Statistics bounds(int column);

    /** Returns whether the rows of some splits, one after another, are known to be in the order of the sort key. */
    default boolean followEachOther(int[] positions) {
        return false;
    }
}
