package io.staffa.benchmarks.data;

import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** TPC-H lineitem as in-memory columns, generated in the order of (l_orderkey, l_linenumber). */
public final class LineItems {
    private final int rowCount;
    private final long[][] numbers = new long[Column.ALL.size()][];
    private final StringColumn[] strings = new StringColumn[Column.ALL.size()];

    /** Generates the table, which has about six million rows at scale 1. */
    public LineItems(double scale) {
        this(scale, new LineItemGenerator(scale, 1, 1));
    }

    /** Takes the rows of a generator, which are about as many as the table has at a scale. */
    public LineItems(double scale, LineItemGenerator items) {
        int capacity = (int) (6_020_000 * scale) + 10_000;
        for (Column column : Column.ALL) {
            if (column.isString()) {
                strings[column.position()] = new StringColumn(capacity);
            } else {
                numbers[column.position()] = new long[capacity];
            }
        }
        int row = 0;
        for (LineItem item : items) { // already in key order
            set(row++, item);
        }
        rowCount = row;
    }

    private LineItems(LineItems source, int[] rows) {
        rowCount = rows.length;
        for (Column column : Column.ALL) {
            if (column.isString()) {
                strings[column.position()] = source.strings(column).reordered(rows);
            } else {
                long[] values = source.numbers(column);
                numbers[column.position()] =
                        Arrays.stream(rows).mapToLong(row -> values[row]).toArray();
            }
        }
    }

    /** Returns a copy, stably sorted by columns that have few distinct values. */
    public LineItems sortedBy(List<Column> order) {
        int[] rows = IntStream.range(0, rowCount).toArray();
        for (int i = order.size() - 1; i >= 0; i--) {
            Column column = order.get(i);
            rows = column.isString()
                    ? bucketed(rows, strings(column)::text)
                    : bucketed(rows, row -> numbers(column)[row]);
        }
        return new LineItems(this, rows);
    }

    private static <T extends Comparable<T>> int[] bucketed(int[] rows, IntFunction<T> value) {
        Map<T, IntStream.Builder> buckets = new TreeMap<>();
        for (int row : rows) {
            buckets.computeIfAbsent(value.apply(row), absent -> IntStream.builder())
                    .add(row);
        }
        return buckets.values().stream().flatMapToInt(IntStream.Builder::build).toArray();
    }

    public int rowCount() {
        return rowCount;
    }

    /** Returns an array that may be longer than {@link #rowCount}. */
    public long[] numbers(Column column) {
        return numbers[column.position()];
    }

    public StringColumn strings(Column column) {
        return strings[column.position()];
    }

    private void set(int row, LineItem item) {
        numbers(Column.ORDER_KEY)[row] = item.getOrderKey();
        numbers(Column.PART_KEY)[row] = item.getPartKey();
        numbers(Column.SUPPLIER_KEY)[row] = item.getSupplierKey();
        numbers(Column.LINE_NUMBER)[row] = item.getLineNumber();
        numbers(Column.QUANTITY)[row] = item.getQuantity() * 100;
        numbers(Column.EXTENDED_PRICE)[row] = item.getExtendedPriceInCents();
        numbers(Column.DISCOUNT)[row] = item.getDiscountPercent();
        numbers(Column.TAX)[row] = item.getTaxPercent();
        numbers(Column.SHIP_DATE)[row] = item.getShipDate();
        numbers(Column.COMMIT_DATE)[row] = item.getCommitDate();
        numbers(Column.RECEIPT_DATE)[row] = item.getReceiptDate();
        strings(Column.RETURN_FLAG).append(item.getReturnFlag());
        strings(Column.LINE_STATUS).append(item.getStatus());
        strings(Column.SHIP_INSTRUCTIONS).append(item.getShipInstructions());
        strings(Column.SHIP_MODE).append(item.getShipMode());
        strings(Column.COMMENT).append(item.getComment());
    }
}
