package io.staffa.format.internal.stats;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The statistics of each column over one list of units: files, a file's blocklets, or a blocklet's zones. */
@FunctionalInterface
public interface Level {
    /** Returns a column's, or null if this level has none. Of a geometry's parts, it has all or none. */
    @Nullable
    Statistics of(int column);

    default Statistics require(int column) {
        return requireNonNull(of(column));
    }
}
