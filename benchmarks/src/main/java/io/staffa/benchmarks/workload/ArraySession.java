package io.staffa.benchmarks.workload;

import static io.staffa.benchmarks.data.Column.ALL;
import static io.staffa.benchmarks.data.Column.DISCOUNT;
import static io.staffa.benchmarks.data.Column.EXTENDED_PRICE;
import static io.staffa.benchmarks.data.Column.LINE_NUMBER;
import static io.staffa.benchmarks.data.Column.LINE_STATUS;
import static io.staffa.benchmarks.data.Column.ORDER_KEY;
import static io.staffa.benchmarks.data.Column.PART_KEY;
import static io.staffa.benchmarks.data.Column.QUANTITY;
import static io.staffa.benchmarks.data.Column.RETURN_FLAG;
import static io.staffa.benchmarks.data.Column.SHIP_DATE;
import static io.staffa.benchmarks.data.Column.SHIP_INSTRUCTIONS;
import static io.staffa.benchmarks.data.Column.SHIP_MODE;
import static io.staffa.benchmarks.data.Column.TAX;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.data.StringColumn;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Plain loops over the in-memory columns: the source of the expected checksums. */
public final class ArraySession implements Session {
    private final LineItems data;
    private final long[] checksumByPart;

    public ArraySession(LineItems data) {
        this.data = data;
        long[] parts = data.numbers(PART_KEY);
        checksumByPart = new long[(int) Arrays.stream(parts).max().orElse(0) + 1];
        for (int row = 0; row < data.rowCount(); row++) {
            checksumByPart[(int) parts[row]] += rowChecksum(row);
        }
    }

    @Override
    public long sumFourColumns() {
        return total(Queries.R1_COLUMNS);
    }

    @Override
    public long sumTwoColumns() {
        return total(Queries.TWO_COLUMNS);
    }

    @Override
    public long scanAllColumns() {
        return total(ALL);
    }

    private long total(List<Column> columns) {
        long sum = 0;
        for (Column column : columns) {
            sum += column.isString()
                    ? data.strings(column).totalLength()
                    : Queries.sum(data.numbers(column), data.rowCount());
        }
        return sum;
    }

    @Override
    public long q6() {
        long revenue = 0;
        for (int row = 0; row < data.rowCount(); row++) {
            if (Queries.q6Matches(at(SHIP_DATE, row), at(DISCOUNT, row), at(QUANTITY, row))) {
                revenue += at(EXTENDED_PRICE, row) * at(DISCOUNT, row);
            }
        }
        return revenue;
    }

    @Override
    public long q1() {
        Q1Totals q1 = new Q1Totals();
        for (int row = 0; row < data.rowCount(); row++) {
            if (at(SHIP_DATE, row) <= Queries.Q1_LAST_DAY) {
                q1.add(
                        data.strings(RETURN_FLAG).bytes()[row],
                        data.strings(LINE_STATUS).bytes()[row],
                        at(QUANTITY, row),
                        at(EXTENDED_PRICE, row),
                        at(DISCOUNT, row),
                        at(TAX, row));
            }
        }
        return q1.checksum();
    }

    @Override
    public long groupBy() {
        Q1Totals totals = new Q1Totals();
        for (int row = 0; row < data.rowCount(); row++) {
            if (at(SHIP_DATE, row) <= Queries.Q1_LAST_DAY) {
                byte flag = data.strings(RETURN_FLAG).bytes()[row];
                byte status = data.strings(LINE_STATUS).bytes()[row];
                totals.add(flag, status, 0, 1);
                for (int i = 0; i < Queries.R1_COLUMNS.size(); i++) {
                    totals.add(flag, status, i + 1, at(Queries.R1_COLUMNS.get(i), row));
                }
            }
        }
        return totals.checksum();
    }

    @Override
    public long filteredSums() {
        long sum = 0;
        for (int row = 0; row < data.rowCount(); row++) {
            for (Column column : Queries.R1_COLUMNS) {
                sum += at(SHIP_DATE, row) <= Queries.Q1_LAST_DAY ? at(column, row) : 0;
            }
        }
        return sum;
    }

    @Override
    public Session withThreads(int count) {
        return this;
    }

    @Override
    public long lookupOrder(long orderKey) {
        int row = Arrays.binarySearch(data.numbers(ORDER_KEY), 0, data.rowCount(), orderKey);
        return row < 0 ? 0 : rowChecksum(row - (int) at(LINE_NUMBER, row) + 1);
    }

    @Override
    public long lookupPart(long partKey) {
        return partKey < checksumByPart.length ? checksumByPart[(int) partKey] : 0;
    }

    @Override
    public long lookupPrice(long price) {
        return IntStream.range(0, data.rowCount())
                .filter(row -> at(EXTENDED_PRICE, row) == price)
                .mapToLong(this::rowChecksum)
                .sum();
    }

    @Override
    public long dearestRows() {
        TopRows top = new TopRows();
        for (int row = 0; row < data.rowCount(); row++) {
            top.offer(at(EXTENDED_PRICE, row), row);
        }
        return fetch(top.rowNumbers());
    }

    @Override
    public long manyFilters() {
        long sum = 0;
        for (int row = 0; row < data.rowCount(); row++) {
            if (at(DISCOUNT, row) == Queries.R3_DISCOUNT
                    && at(LINE_NUMBER, row) == Queries.R3_LINE
                    && is(SHIP_MODE, row, Queries.R3_MODE)
                    && is(RETURN_FLAG, row, Queries.R3_FLAG)
                    && is(SHIP_INSTRUCTIONS, row, Queries.R3_INSTRUCT)) {
                sum += 1 + at(EXTENDED_PRICE, row);
            }
        }
        return sum;
    }

    @Override
    public long fetch(long[] rowNumbers) {
        return Arrays.stream(rowNumbers).map(row -> rowChecksum((int) row)).sum();
    }

    @Override
    public void close() {}

    private long at(Column column, int row) {
        return data.numbers(column)[row];
    }

    private boolean is(Column column, int row, byte[] expected) {
        StringColumn strings = data.strings(column);
        return Queries.equal(expected, strings.bytes(), strings.start(row), strings.length(row));
    }

    private long rowChecksum(int row) {
        long sum = 0;
        for (Column column : ALL) {
            StringColumn strings = data.strings(column);
            sum += column.isString()
                    ? column.checksum(strings.bytes(), strings.start(row), strings.length(row))
                    : column.checksum(at(column, row));
        }
        return sum;
    }
}
