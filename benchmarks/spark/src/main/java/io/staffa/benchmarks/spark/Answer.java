package io.staffa.benchmarks.spark;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;

/** A query's result. Two are equal if they have the same rows in the same order, but for ties in the ORDER BY. */
record Answer(Map<Row, Long> rowCounts, List<List<Object>> sortKeys) {
    private static final Pattern ORDER_BY = Pattern.compile("ORDER BY([\\w\\s,]+?)(LIMIT \\d+\\s*)?$");

    static Answer of(String sql, List<Row> rows) {
        Matcher orderBy = ORDER_BY.matcher(sql);
        List<String> columns = orderBy.find()
                ? Stream.of(orderBy.group(1).split(",", -1))
                        .map(term -> term.replace("DESC", "").strip())
                        .toList()
                : List.of();
        return new Answer(
                rows.stream().collect(groupingBy(row -> row, counting())),
                rows.stream()
                        .map(row -> columns.stream().map(row::<Object>getAs).toList())
                        .toList());
    }
}
