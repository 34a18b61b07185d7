package io.staffa.benchmarks.wide;

import io.staffa.format.Filter;
import io.staffa.format.SortColumn;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Scan;
import java.util.ArrayList;
import java.util.List;

/**
 * One query, from which come both Staffa's scan and DuckDB's {@link Sql}. Its order must leave no ties between rows
 * that differ, so that the answers can be compared.
 *
 * @param columns those selected, or with aggregates those grouped by. A query that has neither selects all
 * @param limit 0 for none
 */
record Query(
        String name,
        Filter filter,
        List<String> columns,
        List<Aggregate> aggregates,
        List<SortColumn> order,
        int limit) {
    static final Aggregate COUNT = Aggregate.count().as("n");

    static Query named(String name) {
        return new Query(name, Filter.all(), List.of(), List.of(), List.of(), 0);
    }

    Query where(Filter condition) {
        return new Query(name, condition, columns, aggregates, order, limit);
    }

    Query select(String... selected) {
        return new Query(name, filter, List.of(selected), aggregates, order, limit);
    }

    /** Groups, and orders by the same columns. */
    Query groupBy(String... groups) {
        return select(groups).orderBy(String.join(", ", groups));
    }

    Query compute(Aggregate... computed) {
        return new Query(name, filter, columns, List.of(computed), order, limit);
    }

    /** Orders by these keys first. The order so far breaks their ties. */
    Query orderBy(String keys) {
        List<SortColumn> all = new ArrayList<>(SortColumn.parseList(keys));
        all.addAll(order);
        return new Query(name, filter, columns, aggregates, all, limit);
    }

    Query limit(int rows) {
        return new Query(name, filter, columns, aggregates, order, rows);
    }

    /** Keeps the ten groups in which the first of these is greatest. */
    Query top(Aggregate... computed) {
        return compute(computed).orderBy(computed[0].name() + " DESC").limit(10);
    }

    Scan narrow(Scan all) {
        Scan scan = all.filter(filter);
        if (!columns.isEmpty()) {
            scan = aggregates.isEmpty() ? scan.select(columns) : scan.groupBy(columns);
        }
        if (!aggregates.isEmpty()) {
            scan = scan.aggregate(aggregates);
        }
        if (!order.isEmpty()) {
            scan = scan.orderBy(order);
        }
        return limit == 0 ? scan : scan.limit(limit);
    }
}
