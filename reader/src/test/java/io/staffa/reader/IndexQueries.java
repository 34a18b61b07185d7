package io.staffa.reader;

import io.staffa.format.Filter;
import io.staffa.format.SortColumn;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.RandomData;
import io.staffa.testdata.RandomFilters;
import java.util.List;

/** Random queries in the shapes that an index answers, and in shapes that only look like them. */
final class IndexQueries {
    enum Shape {
        EQUALITY,
        RANGE,
        COUNT,
        QUANTILES,
        ORDERED,
        TOP
    }

    private final Dice dice;
    private final Dataset rows;
    private final String column;
    private final String rank;
    private final RandomFilters filters;
    private final RandomQueries queries;

    /** Takes an index's columns: the one that it searches and, for a treap, the one that it ranks by. */
    IndexQueries(Dice dice, Dataset rows, List<String> columns) {
        this.dice = dice;
        this.rows = rows;
        this.column = columns.get(0);
        this.rank = columns.get(columns.size() - 1);
        this.filters = new RandomFilters(dice, rows);
        this.queries = new RandomQueries(dice, rows, List.of());
    }

    void check(Shape shape, List<Execution> executions) {
        switch (shape) {
            case EQUALITY -> checkFilter(filters.equality(column), executions);
            case RANGE -> checkFilter(filters.range(column), executions);
            case COUNT -> checkTotals(List.of(Aggregate.count()), executions);
            case QUANTILES -> checkTotals(quantiles(), executions);
            case ORDERED -> {
                Query query = ordered(column).then(dice.oneIn(2) ? Query.none() : queries.limit());
                Query selection = dice.oneIn(2) ? Query.select(List.of(column)) : queries.selection();
                RowChecks.assertRows(executions, query.then(selection), rows);
            }
            case TOP -> {
                Query limit = dice.oneIn(4) ? queries.limit() : Query.limit(dice.magnitude(200));
                RowChecks.assertRows(executions, ordered(rank).then(limit).then(queries.selection()), rows);
            }
        }
    }

    private void checkFilter(Filter filter, List<Execution> executions) {
        Query query = Query.filter(perhapsWithAnother(filter)).then(queries.selection());
        if (dice.oneIn(5)) {
            RowChecks.assertBatches(executions, query, rows);
        } else {
            RowChecks.assertRows(executions, query, rows);
        }
    }

    private void checkTotals(List<Aggregate> aggregates, List<Execution> executions) {
        AggregateChecks.assertAggregates(executions, AggregateQuery.totals(restriction(), aggregates), rows);
    }

    private List<Aggregate> quantiles() {
        List<Aggregate> others = List.of(
                queries.quantile(column).as("another quantile"),
                Aggregate.count(),
                Aggregate.count(column),
                Aggregate.countDistinct(column),
                Aggregate.min(column),
                Aggregate.max(column));
        return dice.oneIn(2) ? List.of(queries.quantile(column)) : List.of(dice.pick(others), queries.quantile(column));
    }

    private Query ordered(String by) {
        SortColumn first = new SortColumn(by, dice.oneIn(2));
        String next = dice.pick(RandomData.flat(rows.schema()).names());
        boolean breakTies = dice.oneIn(8) && !next.equals(by);
        return restriction()
                .then(Query.orderBy(breakTies ? List.of(first, new SortColumn(next, false)) : List.of(first)));
    }

    private Query restriction() {
        return switch (dice.below(8)) {
            case 0, 1 -> Query.none();
            case 2 -> Query.filter(filters.equality(column));
            case 3 -> Query.filter(filters.on(column));
            default -> Query.filter(perhapsWithAnother(filters.range(column)));
        };
    }

    private Filter perhapsWithAnother(Filter filter) {
        String other = dice.pick(RandomData.flat(rows.schema()).names());
        return switch (dice.below(10)) {
            case 0 -> Filter.and(filter, filters.range(other));
            case 1 -> Filter.and(filter, filters.on(other));
            case 2 -> Filter.or(filter, filters.equality(other));
            default -> filter;
        };
    }
}
