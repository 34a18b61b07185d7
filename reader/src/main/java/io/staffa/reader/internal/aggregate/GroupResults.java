package io.staffa.reader.internal.aggregate;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.value.Widening;
import io.staffa.reader.internal.rows.Ordering;
import io.staffa.reader.internal.scan.Execution;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The columns of an aggregation's result, and how a table's groups give them. */
final class GroupResults {
    final Schema schema;
    final int[] keys;

    /** What is left of the query's, beside any {@link ValueLists}. */
    final long memoryBudget;

    /** The aggregates that have an accumulator. */
    final List<BoundAggregate> accumulated;

    /** The others, each of which has a tally: of the distinct values, or for a quantile of all the values. */
    final List<BoundAggregate> tallied;

    private final List<BoundAggregate> aggregates;

    GroupResults(Execution execution, Schema schema, int[] keys, List<BoundAggregate> asked, boolean rollup) {
        long lists = asked.stream().filter(BoundAggregate::mayListValues).count() * (rollup ? 2 : 1);
        long rows = lists == 0 ? 0 : execution.candidateTotals().rows();
        long listBytes = lists * rows * ValueLists.BYTES_PER_VALUE;
        boolean fit = rows <= ValueLists.MOST_VALUES && listBytes <= execution.memoryBudget() / 2;
        this.aggregates =
                fit ? asked.stream().map(BoundAggregate::listingValues).toList() : asked;
        this.memoryBudget = execution.memoryBudget() - (fit ? listBytes : 0);
        this.schema = schema;
        this.keys = keys;

        this.accumulated = aggregates.stream()
                .filter(aggregate -> !aggregate.needsDistinctValues())
                .toList();
        this.tallied =
                aggregates.stream().filter(BoundAggregate::needsDistinctValues).toList();
    }

    /** Returns the grouping by the first so many key columns. */
    Grouping grouping(Schema table, int level) {
        return Grouping.of(
                table,
                Arrays.copyOf(keys, level),
                accumulated,
                tallied.size(),
                accumulated.stream().anyMatch(BoundAggregate::needsRowCounts));
    }

    int positionOf(BoundAggregate aggregate) {
        return keys.length + aggregates.indexOf(aggregate);
    }

    /** Returns one column of the result. A quantile's has the count of values in its place. */
    ColumnVector column(GroupSlice slice, int position) {
        GroupTable table = slice.table();
        if (position < keys.length) {
            return position < table.grouping.keys().length
                    ? slice.key(position)
                    : Widening.nulls(schema.field(position).type(), slice.count());
        }
        BoundAggregate aggregate = aggregates.get(position - keys.length);
        if (aggregate.needsDistinctValues()) {
            return table.tallies.get(tallied.indexOf(aggregate)).gather(slice.groups(), slice.count());
        }
        ColumnVector out = ColumnVector.of(aggregate.result().type());
        table.accumulators
                .get(accumulated.indexOf(aggregate))
                .appendResults(slice.groups(), slice.count(), table.rows, out);
        return out;
    }

    List<ColumnVector> columns(GroupSlice slice) {
        return IntStream.range(0, schema.size())
                .mapToObj(position -> column(slice, position))
                .toList();
    }

    /** Adds groups to an ordering, and decodes only those that its first column does not rule out. */
    void offer(GroupSlice slice, Ordering ordering) {
        GroupSlice wanted = slice;
        if (ordering.rulesOutRows()) {
            int[] survivors = new int[slice.count()];
            wanted = slice.pick(survivors, ordering.survivors(column(slice, ordering.firstColumn()), survivors));
        }
        if (wanted.count() > 0) {
            ordering.add(new Batch(schema, columns(wanted)));
        }
    }
}
