package io.staffa.reader.internal.aggregate;

import java.util.List;

/**
 * One table that a scan fills: its key columns and its aggregates.
 *
 * @param countsRows false if only which groups exist matters
 */
record Grouping(List<GlobalKeys> keys, List<BoundAggregate> aggregates, boolean countsRows) {}
