package io.staffa.table;

import io.staffa.table.internal.columns.FormerNames;
import java.time.Instant;
import java.util.Optional;

/**
 * One committed state of a table.
 *
 * @param version 1 for the first commit, and one more for each
 * @param options how the table's files are written
 */
public record Snapshot(long version, Instant committed, TableOptions options) {
    /** Returns what a column that the options' metadata names is called in this version, or nothing if it has been dropped. */
    public Optional<String> presentNameOf(String column) {
        return FormerNames.presentName(options.layout().metadata(), column);
    }
}
