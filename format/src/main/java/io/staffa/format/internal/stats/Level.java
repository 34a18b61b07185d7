package io.staffa.format.internal.stats;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The statistics of each column over one list of units: files, a file's blocklets, or a blocklet's zones. */
@FunctionalInterface
public interface Level {
    /** Returns a column's, or null if this level has none. Of a geometry's parts, it has all or none. */
    @Nullable
    Statistics of(int column);

    /** Returns a level for one thread that keeps the last few at hand, as finding them costs more than testing a unit. */
    default Level remembering() {
        int[] columns = {-1, -1, -1, -1, -1, -1, -1, -1};
        @Nullable Statistics[] known = new Statistics[columns.length];
        return column -> {
            int slot = column & 7;
            if (columns[slot] != column) {
                known[slot] = of(column);
                columns[slot] = column;
            }
            return known[slot];
        };
    }

    /** Returns the level above, whose units are {@link Statistics#GROUP} of these. */
    default Level grouped() {
        return column -> {
            Statistics units = of(column);
            return units == null ? null : units.grouped();
        };
    }

    default Statistics require(int column) {
        return requireNonNull(of(column));
    }
}
