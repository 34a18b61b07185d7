package io.staffa.reader.internal.rows;

import io.staffa.format.internal.stats.Level;
import io.staffa.reader.internal.scan.Scanner;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the best rows that a search has met, and tells from bounds whether a unit could hold a better one. Thread-safe.
 *
 * @param <B> the best that a unit's rows may be; the most promising sorts first
 */
interface Ranking<B> extends Comparator<B> {
    /** Returns the bound of one unit of a level, whose columns are by their positions in the table. */
    B boundOf(Level level, int unit);

    /** Returns the columns that it decodes, by their positions in the table. */
    int[] columns();

    /** Returns a guess at how many units of each level hold the best rows. */
    int likelyUnits();

    /** Returns a tighter bound that takes longer to work out, or null if there is none. */
    default @Nullable B tightened(B bound) {
        return null;
    }

    /** Returns whether no row of a unit can be among the best, given an id that none of them is below. */
    boolean isOutranked(B bound, long leastId);

    /** Takes the best rows of the scanner's split from an index, and returns false if none gives them cheaply. */
    default boolean addFromIndex(Scanner scanner) {
        return false;
    }

    /** Takes the scanner's selected rows. */
    void add(Scanner scanner);

    /** Ends the search, and returns the ids of the best rows, in order. */
    long[] finish();
}
