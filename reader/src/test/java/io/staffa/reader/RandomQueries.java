package io.staffa.reader;

import io.staffa.format.Field;
import io.staffa.format.SortColumn;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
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
        if (dice.oneIn(4)) {
            query = query.then(Query.limit(dice.oneIn(10) ? Long.MAX_VALUE : dice.magnitude(rows.rowCount() + 2) - 1));
        }
        return dice.oneIn(4) ? query : query.then(Query.select(columns()));
    }

    List<Object> keyValues() {
        return filters.keyPrefix(key);
    }

    Query keyPrefix(List<Object> values) {
        return Query.keyPrefix(key, values);
    }

    List<String> columns() {
        return dice.some(rows.schema().names(), dice.magnitude(rows.schema().size()));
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

    List<Aggregate> aggregates() {
        List<Aggregate> choices = new ArrayList<>(List.of(Aggregate.count()));
        for (Field field : rows.schema().fields()) {
            String name = field.name();
            choices.addAll(List.of(Aggregate.count(name), Aggregate.min(name), Aggregate.max(name)));
            if (field.type().kind().isNumeric()) {
                choices.addAll(List.of(Aggregate.sum(name), Aggregate.avg(name)));
            }
        }
        return dice.oneIn(6) ? List.of(Aggregate.count()) : dice.some(choices, dice.magnitude(choices.size()));
    }

    /** An order that the file has already, or nearly, tempts the reader to skip the sort. */
    private List<SortColumn> order() {
        if (key.isEmpty() || dice.oneIn(2)) {
            return RandomLayouts.order(dice, rows.schema());
        }
        return key.subList(0, dice.between(1, key.size())).stream()
                .map(column -> new SortColumn(column.name(), column.descending() != dice.oneIn(4)))
                .toList();
    }
}
