package io.staffa.benchmarks.limits;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** IN and NOT IN on numbers with outliers, and on strings. Half of the list is in no row. */
record LongInList(int listed) implements FileCase {
    private static final int ROWS_PER_LISTED = 30;
    private static final int ROWS_PER_OUTLIER = 10_007;

    @Override
    public String key() {
        return "in-list";
    }

    @Override
    public String description() {
        return "IN and NOT IN " + listed + " numbers and strings, " + rows() + " rows";
    }

    @Override
    public void write(Path file) {
        Schema schema = Schema.parse("position INT, number BIGINT, name STRING");
        try (StaffaWriter writer = StaffaWriter.create(file, schema, WriterOptions.defaults())) {
            for (int row = 0; row < rows(); row++) {
                writer.writeRow(row, number(row), name(row));
            }
            writer.commit();
        }
    }

    @Override
    public void check(StaffaReader reader, Path file) {
        checkColumn(reader, "number", this::number);
        checkColumn(reader, "name", this::name);
    }

    private void checkColumn(StaffaReader reader, String column, IntFunction<Object> value) {
        Set<Object> list = new HashSet<>();
        for (int row = 0; list.size() < listed; row += 2 * ROWS_PER_LISTED) {
            list.add(value.apply(row));
        }
        long inside = IntStream.range(0, rows())
                .filter(row -> list.contains(value.apply(row)))
                .asLongStream()
                .sum();
        long all = (long) rows() * (rows() - 1) / 2;
        Filter in = Filter.in(column, list);
        LimitCase.require(sumOfPositions(reader, in) == inside, "IN on " + column);
        LimitCase.require(sumOfPositions(reader, Filter.not(in)) == all - inside, "NOT IN on " + column);
    }

    private static long sumOfPositions(StaffaReader reader, Filter filter) {
        try (Result result = reader.scan()
                .filter(filter)
                .aggregate(Aggregate.sum("position"))
                .execute()) {
            return result.toBatch().column(0).value(0) instanceof Number sum ? sum.longValue() : 0;
        }
    }

    private int rows() {
        return listed * ROWS_PER_LISTED;
    }

    private long number(int row) {
        long bits = LimitCase.mix(row);
        return row % ROWS_PER_OUTLIER == 0 ? bits : Math.floorMod(bits, 100L * rows());
    }

    private String name(int row) {
        return "customer-" + number(row);
    }
}
