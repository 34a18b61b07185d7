package io.staffa.reader;

import io.staffa.format.Filter;
import io.staffa.format.SortColumn;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Values;
import java.util.List;
import java.util.function.UnaryOperator;

/** A query, or some of its clauses, twice: as the reader is asked it, and as the oracle answers it. */
record Query(String text, UnaryOperator<Scan> onScan, UnaryOperator<Dataset> onRows) {
    static Query filter(Filter filter) {
        return new Query("WHERE " + filter, scan -> scan.filter(filter), rows -> rows.filter(filter));
    }

    static Query keyPrefix(List<SortColumn> key, List<Object> values) {
        return new Query("KEY " + Values.describe(values), scan -> scan.keyPrefix(values.toArray()), rows -> {
            Dataset kept = rows;
            for (int i = 0; i < values.size(); i++) {
                kept = kept.filter(Filter.notDistinctFrom(key.get(i).name(), values.get(i)));
            }
            return kept;
        });
    }

    static Query orderBy(List<SortColumn> order) {
        return new Query("ORDER BY " + order, scan -> scan.orderBy(order), rows -> rows.sortBy(order));
    }

    static Query limit(long limit) {
        return new Query("LIMIT " + limit, scan -> scan.limit(limit), rows -> rows.slice(0, limit));
    }

    static Query select(List<String> columns) {
        return new Query("SELECT " + columns, scan -> scan.select(columns), rows -> rows.select(columns));
    }

    /** Returns the query of all rows. */
    static Query none() {
        return new Query("", scan -> scan, rows -> rows);
    }

    Query then(Query next) {
        return new Query(
                (text + " " + next.text).strip(),
                scan -> next.onScan.apply(onScan.apply(scan)),
                rows -> next.onRows.apply(onRows.apply(rows)));
    }

    @Override
    public String toString() {
        return text;
    }
}
