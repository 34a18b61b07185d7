package io.staffa.table;

import java.time.Instant;

/**
 * One committed state of a table.
 *
 * @param version 1 for the first commit, and one more for each
 * @param options how the table's files are written
 */
public record Snapshot(long version, Instant committed, TableOptions options) {}
