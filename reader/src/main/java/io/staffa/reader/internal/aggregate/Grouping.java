package io.staffa.reader.internal.aggregate;

import io.staffa.format.DataType;
import io.staffa.format.Schema;
import java.util.Arrays;
import java.util.List;

/**
 * What one table of groups holds.
 *
 * @param keys the positions of its key columns in the table that is queried
 * @param tallies how many counts of distinct values, or of the values of quantiles, each group has besides
 * @param countsRows false if no answer needs a group's count of rows
 */
record Grouping(int[] keys, List<DataType> keyTypes, List<BoundAggregate> aggregates, int tallies, boolean countsRows) {
    static Grouping of(Schema table, int[] keys, List<BoundAggregate> aggregates, int tallies, boolean countsRows) {
        return new Grouping(
                keys,
                Arrays.stream(keys).mapToObj(key -> table.field(key).type()).toList(),
                aggregates,
                tallies,
                countsRows);
    }
}
