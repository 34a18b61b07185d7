package io.staffa.testdata;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.testdata.internal.ColumnPath;
import io.staffa.testdata.internal.FilterTruth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows as plain lists of Java objects, and the right answers to queries on them. */
public record Dataset(Schema schema, List<List<@Nullable Object>> rows) {
    /** Returns the rows of a batch or of a query's result. */
    public static Dataset of(Schema schema, Iterable<Row> source) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        source.forEach(row -> rows.add(row.values()));
        return new Dataset(schema, rows);
    }

    /** Returns rows that are a function of their number, under a schema such as {@code id INT, name STRING}. */
    public static Dataset generate(String schema, int rowCount, IntFunction<List<@Nullable Object>> row) {
        return new Dataset(
                Schema.parse(schema), IntStream.range(0, rowCount).mapToObj(row).toList());
    }

    /** Returns a row of values, which may be null. */
    public static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    /** Returns the number of rows. */
    public int rowCount() {
        return rows.size();
    }

    /** Returns a column's values, NULLs included. */
    public List<@Nullable Object> column(String name) {
        List<@Nullable Object> values = new ArrayList<>();
        rows.forEach(row -> values.add(ColumnPath.valueIn(row, schema, name)));
        return values;
    }

    /** Returns the rows where the filter is true. */
    public Dataset filter(Filter filter) {
        FilterTruth truth = new FilterTruth(schema);
        return new Dataset(
                schema, rows.stream().filter(row -> truth.isTrue(filter, row)).toList());
    }

    /** Returns the rows stably sorted, with NULL last in both directions. */
    public Dataset sortBy(List<SortColumn> order) {
        List<List<@Nullable Object>> sorted = new ArrayList<>(rows);
        // Each pass is stable, so the most significant column goes last.
        for (int i = order.size() - 1; i >= 0; i--) {
            String name = order.get(i).name();
            Comparator<Object> ascending = Values::compare;
            Comparator<Object> values =
                    Comparator.nullsLast(order.get(i).descending() ? ascending.reversed() : ascending);
            sorted.sort((left, right) ->
                    values.compare(ColumnPath.valueIn(left, schema, name), ColumnPath.valueIn(right, schema, name)));
        }
        return new Dataset(schema, sorted);
    }

    /** Returns the rows stably sorted by an order such as {@code a, b DESC}. */
    public Dataset sortBy(String order) {
        return sortBy(SortColumn.parseList(order));
    }

    /** Returns these columns, in this order. */
    public Dataset select(List<String> columns) {
        int[] positions = columns.stream().mapToInt(schema::positionOf).toArray();
        return new Dataset(
                schema.select(positions),
                rows.stream()
                        .map(row -> row(columns.stream()
                                .map(name -> ColumnPath.valueIn(row, schema, name))
                                .toArray()))
                        .toList());
    }

    /** Returns the rows from {@code from} up to, but not including, {@code to}, or as many of them as exist. */
    public Dataset slice(long from, long to) {
        return new Dataset(schema, rows.subList((int) Math.min(from, rowCount()), (int) Math.min(to, rowCount())));
    }

    /** Returns the rows with these numbers, in the order asked. */
    public Dataset fetch(long... rowNumbers) {
        return new Dataset(
                schema,
                Arrays.stream(rowNumbers)
                        .mapToObj(number -> rows.get((int) number))
                        .toList());
    }

    /** Returns these rows followed by another dataset's. */
    public Dataset concat(Dataset other) {
        List<List<@Nullable Object>> both = new ArrayList<>(rows);
        both.addAll(other.rows);
        return new Dataset(schema, both);
    }

    /** Returns the rows as one batch. */
    public Batch toBatch() {
        Batch batch = new Batch(schema);
        rows.forEach(row -> batch.appendRow(row.toArray()));
        return batch;
    }

    /** Describes the first way in which {@code actual} is not identical to this dataset, if there is one. */
    public Optional<String> firstDifference(Dataset actual) {
        if (!schema.equals(actual.schema)) {
            return Optional.of("expected the columns (" + schema + ") but found (" + actual.schema + ")");
        }
        String counts = "expected " + rowCount() + " rows and found " + actual.rowCount();
        for (int row = 0; row < Math.min(rowCount(), actual.rowCount()); row++) {
            for (int column = 0; column < schema.size(); column++) {
                Object right = rows.get(row).get(column);
                Object found = actual.rows.get(row).get(column);
                if (!Values.identical(right, found)) {
                    return Optional.of(counts + "; in row " + row + ", " + schema.field(column) + " should be "
                            + Values.describe(right) + " but is " + Values.describe(found));
                }
            }
        }
        return rowCount() == actual.rowCount() ? Optional.empty() : Optional.of(counts);
    }

    @Override
    public String toString() {
        return rowCount() + " rows of (" + schema + ")";
    }
}
