package io.staffa.benchmarks.contender.parquet;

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
import io.staffa.benchmarks.workload.Q1Totals;
import io.staffa.benchmarks.workload.Queries;
import io.staffa.benchmarks.workload.Session;
import io.staffa.benchmarks.workload.TopRows;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.filter2.columnindex.RowRanges;
import org.apache.parquet.io.api.Binary;

/** Scans a Parquet file in batches of columns, and leaves point reads to {@link ParquetLookups}. */
final class ParquetSession implements Session {
    private static final Map<Column, ToLongFunction<Binary>> R3_CODES = Map.of(
            SHIP_MODE,
            is(Queries.R3_MODE),
            RETURN_FLAG,
            is(Queries.R3_FLAG),
            SHIP_INSTRUCTIONS,
            is(Queries.R3_INSTRUCT));

    private final OpenParquetFile file;
    private final ParquetLookups lookups;

    ParquetSession(OpenParquetFile file) {
        this.file = file;
        this.lookups = new ParquetLookups(file);
    }

    @Override
    public long sumFourColumns() throws IOException {
        return total(Queries.R1_COLUMNS);
    }

    @Override
    public long sumTwoColumns() throws IOException {
        return total(Queries.TWO_COLUMNS);
    }

    @Override
    public long scanAllColumns() throws IOException {
        return total(ALL);
    }

    @Override
    public long q6() throws IOException {
        long[] date = file.buffer(SHIP_DATE);
        long[] discount = file.buffer(DISCOUNT);
        long[] quantity = file.buffer(QUANTITY);
        long[] price = file.buffer(EXTENDED_PRICE);
        return scan(Queries.Q6_COLUMNS, Map.of(), count -> {
            long revenue = 0;
            for (int i = 0; i < count; i++) {
                if (Queries.q6Matches(date[i], discount[i], quantity[i])) {
                    revenue += price[i] * discount[i];
                }
            }
            return revenue;
        });
    }

    @Override
    public long q1() throws IOException {
        long[] date = file.buffer(SHIP_DATE);
        long[] discount = file.buffer(DISCOUNT);
        long[] quantity = file.buffer(QUANTITY);
        long[] price = file.buffer(EXTENDED_PRICE);
        long[] tax = file.buffer(TAX);
        long[] flag = file.buffer(RETURN_FLAG);
        long[] status = file.buffer(LINE_STATUS);
        ToLongFunction<Binary> firstByte = value -> value.getBytesUnsafe()[0];
        Q1Totals q1 = new Q1Totals();
        scan(Queries.Q1_COLUMNS, Map.of(RETURN_FLAG, firstByte, LINE_STATUS, firstByte), count -> {
            for (int i = 0; i < count; i++) {
                if (date[i] <= Queries.Q1_LAST_DAY) {
                    q1.add(flag[i], status[i], quantity[i], price[i], discount[i], tax[i]);
                }
            }
            return 0;
        });
        return q1.checksum();
    }

    @Override
    public long manyFilters() throws IOException {
        return scan(Queries.R3_COLUMNS, R3_CODES, r3Kernel());
    }

    @Override
    public long manyFiltersOnSorted() throws IOException {
        Projection projection = file.projection(Queries.R3_COLUMNS);
        Kernel kernel = r3Kernel();
        long sum = 0;
        for (int group = 0; group < file.groups().size(); group++) {
            RowRanges ranges = R3Pruning.candidates(
                    projection.reader(), group, file.groups().get(group));
            if (ranges.getRanges().isEmpty()) {
                continue;
            }
            try (PageReadStore pages = projection.reader().readFilteredRowGroup(group, ranges)) {
                ColumnCursor[] cursors = projection.cursors(pages, ranges);
                for (RowRanges.Range range : ranges.getRanges()) {
                    for (ColumnCursor cursor : cursors) {
                        cursor.seek(range.from);
                    }
                    sum += scanRows(cursors, range.to - range.from + 1, Queries.R3_COLUMNS, R3_CODES, kernel);
                }
            }
        }
        return sum;
    }

    private Kernel r3Kernel() {
        long[] line = file.buffer(LINE_NUMBER);
        long[] discount = file.buffer(DISCOUNT);
        long[] price = file.buffer(EXTENDED_PRICE);
        long[] mode = file.buffer(SHIP_MODE);
        long[] flag = file.buffer(RETURN_FLAG);
        long[] instruct = file.buffer(SHIP_INSTRUCTIONS);
        return count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                if ((mode[i] & flag[i] & instruct[i]) != 0
                        && discount[i] == Queries.R3_DISCOUNT
                        && line[i] == Queries.R3_LINE) {
                    sum += 1 + price[i];
                }
            }
            return sum;
        };
    }

    @Override
    public long lookupOrder(long orderKey) throws IOException {
        return lookups.lookup(List.of(ORDER_KEY, LINE_NUMBER), orderKey);
    }

    @Override
    public long lookupPart(long partKey) throws IOException {
        return lookups.lookup(List.of(PART_KEY), partKey);
    }

    @Override
    public long lookupPrice(long price) throws IOException {
        return lookups.lookup(List.of(EXTENDED_PRICE), price);
    }

    /** Returns the dearest rows, numbered from {@code firstRow}. */
    TopRows dearest(long firstRow) throws IOException {
        long[] price = file.buffer(EXTENDED_PRICE);
        TopRows top = new TopRows();
        AtomicLong next = new AtomicLong(firstRow);
        scan(List.of(EXTENDED_PRICE), Map.of(), count -> {
            long first = next.getAndAdd(count);
            for (int i = 0; i < count; i++) {
                top.offer(price[i], first + i);
            }
            return 0;
        });
        return top;
    }

    @Override
    public long fetch(long[] rowNumbers) throws IOException {
        return lookups.fetch(rowNumbers);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static ToLongFunction<Binary> is(byte[] bytes) {
        Binary expected = Binary.fromConstantByteArray(bytes);
        return value -> expected.equals(value) ? 1 : 0;
    }

    private long total(List<Column> columns) throws IOException {
        return scan(columns, Map.of(), count -> {
            long sum = 0;
            for (Column column : columns) {
                sum += Queries.sum(file.buffer(column), count);
            }
            return sum;
        });
    }

    private interface Kernel {
        long apply(int count);
    }

    /** Totals the kernel over all batches; a string without a code is read as its length. */
    private long scan(List<Column> columns, Map<Column, ToLongFunction<Binary>> codes, Kernel kernel)
            throws IOException {
        Projection projection = file.projection(columns);
        long sum = 0;
        for (int group = 0; group < file.groups().size(); group++) {
            try (PageReadStore pages = projection.reader().readRowGroup(group)) {
                ColumnCursor[] cursors = projection.cursors(pages, RowRanges.createSingle(pages.getRowCount()));
                sum += scanRows(cursors, pages.getRowCount(), columns, codes, kernel);
            }
        }
        return sum;
    }

    private long scanRows(
            ColumnCursor[] cursors,
            long rows,
            List<Column> columns,
            Map<Column, ToLongFunction<Binary>> codes,
            Kernel kernel)
            throws IOException {
        long sum = 0;
        for (long left = rows; left > 0; left -= OpenParquetFile.BATCH_ROWS) {
            int count = (int) Math.min(OpenParquetFile.BATCH_ROWS, left);
            for (int i = 0; i < cursors.length; i++) {
                cursors[i].read(file.buffer(columns.get(i)), count, codes.getOrDefault(columns.get(i), Binary::length));
            }
            sum += kernel.apply(count);
        }
        return sum;
    }
}
