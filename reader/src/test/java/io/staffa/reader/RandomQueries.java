package io.staffa.reader;

import io.staffa.format.Field;
import io.staffa.format.SortColumn;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.RandomData;
import io.staffa.testdata.RandomFilters;
import io.staffa.testdata.RandomLiterals;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Random queries on a file's rows. */
final class RandomQueries {
    private final Dice dice;
    private final Dataset rows;
    private final List<SortColumn> key;
    private final RandomFilters filters;

    RandomQueries(Dice dice, Dataset rows, List<SortColumn> key) {
        this.dice = dice;
        this.rows = rows;
        this.key = key;
        this.filters = new RandomFilters(dice, rows);
    }

    /** Returns clauses that only drop rows. */
    Query restriction() {
        Query query = switch (dice.below(key.isEmpty() ? 6 : 10)) {
            case 0 -> Query.none();
            case 1, 2, 3, 4, 5 -> Query.filter(filters.filter());
            case 6 -> keyPrefix(keyValues());
            default -> Query.filter(filters.onKey(key));
        };
        return dice.oneIn(5) ? query.then(Query.filter(filters.filter())) : query;
    }

    /** Returns a query that returns rows. */
    Query query() {
        Query query = restriction();
        if (dice.oneIn(4)) {
            query = query.then(Query.orderBy(order()));
        }
        return (dice.oneIn(4) ? query.then(limit()) : query).then(selection());
    }

    Query limit() {
        return Query.limit(dice.oneIn(10) ? Long.MAX_VALUE : dice.magnitude(rows.rowCount() + 2) - 1);
    }

    Query selection() {
        return dice.oneIn(4) ? Query.none() : Query.select(columns());
    }

    /** Returns aggregates of all the rows that a restriction keeps. */
    AggregateQuery totals() {
        return AggregateQuery.totals(restriction(), aggregates(Integer.MAX_VALUE));
    }

    /** Returns a GROUP BY or a ROLLUP, often on a prefix of the sort key, whose zones may lie in one group. */
    AggregateQuery grouping() {
        List<String> columns = key.isEmpty() || dice.oneIn(2)
                ? dice.some(RandomData.flat(rows.schema()).names(), dice.magnitude(4))
                : key.stream()
                        .limit(dice.magnitude(key.size()))
                        .map(SortColumn::name)
                        .toList();
        AggregateQuery query = new AggregateQuery(
                dice.oneIn(3) ? Query.none() : restriction(),
                columns,
                dice.oneIn(3),
                dice.oneIn(8) ? List.of() : aggregates(6),
                Query.none());
        Query order = dice.oneIn(2) ? Query.none() : Query.orderBy(RandomLayouts.order(dice, query.resultNames()));
        return query.ending(dice.oneIn(3) ? order.then(Query.limit(dice.magnitude(100) - 1)) : order);
    }

    /** Fractions of few digits fall exactly on a row, where a product of doubles may fall beside it. */
    Aggregate quantile(String column) {
        return Aggregate.quantileDisc(
                column, dice.oneOf(0.0, 1.0, 0.5, dice.below(101) / 100.0, dice.below(1_000_000) / 999_999.0));
    }

    List<Object> keyValues() {
        return filters.keyPrefix(key);
    }

    Query keyPrefix(List<Object> values) {
        return Query.keyPrefix(key, values);
    }

    List<String> columns() {
        return dice.some(
                RandomData.reachable(rows.schema()).stream().map(Field::name).toList(),
                dice.magnitude(rows.schema().positionCount()));
    }

    /** Returns row numbers, scattered or close together, in any order and with repeats. */
    long[] rowNumbers() {
        int count = rows.rowCount() == 0 ? 0 : dice.magnitude(3000) - 1;
        RandomLiterals literals = new RandomLiterals(dice, rows);
        int start = literals.rowNumber();
        LongStream numbers = dice.oneIn(3)
                ? LongStream.generate(() -> (start + dice.below(count)) % rows.rowCount())
                : LongStream.generate(literals::rowNumber);
        return dice.oneIn(3)
                ? numbers.limit(count).sorted().toArray()
                : numbers.limit(count).toArray();
    }

    private List<Aggregate> aggregates(int most) {
        List<Aggregate> choices = new ArrayList<>(List.of(Aggregate.count()));
        for (Field field : RandomData.reachable(rows.schema())) {
            String name = field.name();
            if (field.type().kind().isNested()) {
                choices.add(Aggregate.count(name));
                continue;
            }
            choices.addAll(List.of(Aggregate.count(name), Aggregate.min(name), Aggregate.max(name)));
            choices.addAll(List.of(Aggregate.countDistinct(name), quantile(name)));
            if (field.type().kind().isNumeric()) {
                choices.addAll(List.of(Aggregate.sum(name), Aggregate.avg(name)));
            }
        }
        return dice.oneIn(6)
                ? List.of(Aggregate.count())
                : dice.some(choices, dice.magnitude(Math.min(most, choices.size())));
    }

    /** An order that the file has already, or nearly, tempts the reader to skip the sort. */
    private List<SortColumn> order() {
        if (key.isEmpty() || dice.oneIn(2)) {
            return RandomLayouts.order(dice, RandomData.flat(rows.schema()).names());
        }
        return key.subList(0, dice.between(1, key.size())).stream()
                .map(column -> new SortColumn(column.name(), column.descending() != dice.oneIn(4)))
                .toList();
    }
}
