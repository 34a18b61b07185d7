package io.staffa.benchmarks.hadoop;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.workload.Queries;
import java.util.List;
import java.util.Optional;

/** What a job reads. Each adds up its columns' numbers and string lengths, weighted by column. */
public enum JobKind {
    SCAN("scan", "all 16 columns"),
    SUM("sum", "4 columns"),
    RANGE("range", "a thousandth of the keys"),
    ORDER("order", "one order"),
    PART("part", "one part");

    /** The rows whose column lies between two values, both included. */
    public record Range(Column column, long low, long high) {}

    /** A job's result. */
    public record Answer(long rows, long total) {}

    private final String key;
    private final String description;

    JobKind(String key, String description) {
        this.key = key;
        this.description = description;
    }

    public String key() {
        return key;
    }

    public String description() {
        return description;
    }

    List<Column> columns() {
        return this == SUM ? Queries.R1_COLUMNS : Column.ALL;
    }

    /** Returns the job's filter, with values taken from a third of the way into the table. */
    public Optional<Range> filter(LineItems data) {
        int row = data.rowCount() / 3;
        long[] orders = data.numbers(Column.ORDER_KEY);
        long part = data.numbers(Column.PART_KEY)[row];
        return switch (this) {
            case SCAN, SUM -> Optional.empty();
            case RANGE -> Optional.of(new Range(Column.ORDER_KEY, orders[row], orders[row + data.rowCount() / 1000]));
            case ORDER -> Optional.of(new Range(Column.ORDER_KEY, orders[row], orders[row]));
            case PART -> Optional.of(new Range(Column.PART_KEY, part, part));
        };
    }

    /** Returns the right answer, by plain loops. */
    public Answer answer(LineItems data) {
        Range range = filter(data).orElse(new Range(Column.ORDER_KEY, Long.MIN_VALUE, Long.MAX_VALUE));
        long[] filtered = data.numbers(range.column());
        long rows = 0;
        long total = 0;
        for (int row = 0; row < data.rowCount(); row++) {
            if (filtered[row] >= range.low() && filtered[row] <= range.high()) {
                rows++;
                for (Column column : columns()) {
                    total += column.checksum(
                            column.isString() ? data.strings(column).length(row) : data.numbers(column)[row]);
                }
            }
        }
        return new Answer(rows, total);
    }
}
