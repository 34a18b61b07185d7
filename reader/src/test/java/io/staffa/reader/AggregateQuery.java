package io.staffa.reader;

import io.staffa.testdata.Dataset;
import io.staffa.testdata.Group;
import java.util.List;
import java.util.stream.Stream;

/**
 * A query that aggregates.
 *
 * @param columns what it groups by, if anything
 * @param ending the order and limit of its result
 */
record AggregateQuery(
        Query restriction, List<String> columns, boolean rollup, List<Aggregate> aggregates, Query ending) {
    static AggregateQuery totals(Query restriction, List<Aggregate> aggregates) {
        return new AggregateQuery(restriction, List.of(), false, aggregates, Query.none());
    }

    AggregateQuery ending(Query clauses) {
        return new AggregateQuery(restriction, columns, rollup, aggregates, clauses);
    }

    /** Applies all but the ending. */
    Scan unordered(Scan all) {
        Scan scan = restriction.onScan().apply(all);
        if (!columns.isEmpty()) {
            scan = rollup ? scan.rollup(columns) : scan.groupBy(columns);
        }
        return aggregates.isEmpty() ? scan : scan.aggregate(aggregates);
    }

    List<Group> groups(Dataset rows) {
        Dataset kept = restriction.onRows().apply(rows);
        return rollup ? Group.rollup(kept, columns) : Group.by(kept, columns);
    }

    List<String> resultNames() {
        return Stream.concat(columns.stream(), aggregates.stream().map(Aggregate::name))
                .toList();
    }

    @Override
    public String toString() {
        return "%s %s %s %s %s".formatted(aggregates, restriction, rollup ? "ROLLUP" : "GROUP BY", columns, ending);
    }
}
