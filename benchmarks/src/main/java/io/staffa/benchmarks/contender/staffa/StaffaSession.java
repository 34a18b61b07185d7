package io.staffa.benchmarks.contender.staffa;

import static io.staffa.benchmarks.data.Column.DISCOUNT;
import static io.staffa.benchmarks.data.Column.EXTENDED_PRICE;
import static io.staffa.benchmarks.data.Column.LINE_NUMBER;
import static io.staffa.benchmarks.data.Column.LINE_STATUS;
import static io.staffa.benchmarks.data.Column.PART_KEY;
import static io.staffa.benchmarks.data.Column.QUANTITY;
import static io.staffa.benchmarks.data.Column.RETURN_FLAG;
import static io.staffa.benchmarks.data.Column.SHIP_DATE;
import static io.staffa.benchmarks.data.Column.SHIP_INSTRUCTIONS;
import static io.staffa.benchmarks.data.Column.SHIP_MODE;
import static io.staffa.benchmarks.data.Column.TAX;
import static io.staffa.benchmarks.workload.Queries.text;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.workload.Q1Totals;
import io.staffa.benchmarks.workload.Queries;
import io.staffa.benchmarks.workload.Session;
import io.staffa.benchmarks.workload.TopRows;
import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.Filter;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.StaffaReader;
import io.staffa.table.Table;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** The workloads on an open Staffa file or table. Filters go into the scan; sums are taken over the decoded batches. */
final class StaffaSession implements Session {
    private final Layout.Opened rows;
    private final Function<long[], Batch> byNumber;
    private final int threads;

    StaffaSession(StaffaReader reader) {
        this(new Layout.Opened(reader::scan, order -> reader.lookup(order, 1), reader::close), reader::fetch, 1);
    }

    StaffaSession(Table table) {
        this(
                new Layout.Opened(table::scan, order -> table.lookup(order, 1), table::close),
                numbers -> {
                    throw new UnsupportedOperationException("A table's rows have no numbers");
                },
                1);
    }

    private StaffaSession(Layout.Opened rows, Function<long[], Batch> byNumber, int threads) {
        this.rows = rows;
        this.byNumber = byNumber;
        this.threads = threads;
    }

    @Override
    public Session withThreads(int count) {
        return new StaffaSession(rows, byNumber, count);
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
        return total(Column.ALL);
    }

    @Override
    public long q6() {
        Filter filter = Filter.and(
                Filter.greaterOrEqual(SHIP_DATE.columnName(), LocalDate.ofEpochDay(Queries.Q6_FROM)),
                Filter.less(SHIP_DATE.columnName(), LocalDate.ofEpochDay(Queries.Q6_UNTIL)),
                Filter.between(
                        DISCOUNT.columnName(),
                        hundredths(Queries.Q6_LEAST_DISCOUNT),
                        hundredths(Queries.Q6_GREATEST_DISCOUNT)),
                Filter.less(QUANTITY.columnName(), hundredths(Queries.Q6_QUANTITY_BELOW)));
        return sumOverBatches(select(List.of(EXTENDED_PRICE, DISCOUNT)).filter(filter), batch -> {
            long[] price = batch.longs(0).values();
            long[] discount = batch.longs(1).values();
            long revenue = 0;
            for (int i = 0, count = batch.rowCount(); i < count; i++) {
                revenue += price[i] * discount[i];
            }
            return revenue;
        });
    }

    @Override
    public long q1() {
        Scan scan = select(List.of(RETURN_FLAG, LINE_STATUS, QUANTITY, EXTENDED_PRICE, DISCOUNT, TAX))
                .filter(q1Filter());
        Map<Thread, Q1Totals> totalsByThread = new ConcurrentHashMap<>();
        sumOverBatches(scan, batch -> {
            Q1Totals totals = totalsByThread.computeIfAbsent(Thread.currentThread(), thread -> new Q1Totals());
            byte[] flags = batch.bytes(0).data();
            int[] flagStarts = batch.bytes(0).starts();
            byte[] statuses = batch.bytes(1).data();
            int[] statusStarts = batch.bytes(1).starts();
            long[] quantity = batch.longs(2).values();
            long[] price = batch.longs(3).values();
            long[] discount = batch.longs(4).values();
            long[] tax = batch.longs(5).values();
            for (int i = 0, count = batch.rowCount(); i < count; i++) {
                totals.add(flags[flagStarts[i]], statuses[statusStarts[i]], quantity[i], price[i], discount[i], tax[i]);
            }
            return 0;
        });
        return totalsByThread.values().stream().mapToLong(Q1Totals::checksum).sum();
    }

    @Override
    public long groupBy() {
        List<Aggregate> aggregates = new ArrayList<>(List.of(Aggregate.count()));
        Queries.R1_COLUMNS.forEach(column -> aggregates.add(Aggregate.sum(column.columnName())));
        Scan scan = scan().filter(q1Filter())
                .groupBy(RETURN_FLAG.columnName(), LINE_STATUS.columnName())
                .aggregate(aggregates);
        Q1Totals totals = new Q1Totals();
        sumOverResult(scan, batch -> {
            for (int row = 0; row < batch.rowCount(); row++) {
                byte flag = batch.bytes(0).bytesAt(row)[0];
                byte status = batch.bytes(1).bytesAt(row)[0];
                totals.add(flag, status, 0, batch.longs(2).longAt(row));
                for (int i = 1; i < aggregates.size(); i++) {
                    totals.add(flag, status, i, unscaledSum(batch, 2 + i, row));
                }
            }
            return 0;
        });
        return totals.checksum();
    }

    @Override
    public long filteredSums() {
        List<Aggregate> sums = Queries.R1_COLUMNS.stream()
                .map(column -> Aggregate.sum(column.columnName()))
                .toList();
        return sumOverResult(scan().filter(q1Filter()).aggregate(sums), batch -> {
            long sum = 0;
            for (int column = 0; column < sums.size(); column++) {
                sum += unscaledSum(batch, column, 0);
            }
            return sum;
        });
    }

    @Override
    public long manyFilters() {
        Scan scan = scan().filter(Filter.and(
                        Filter.equal(SHIP_MODE.columnName(), text(Queries.R3_MODE)),
                        Filter.equal(RETURN_FLAG.columnName(), text(Queries.R3_FLAG)),
                        Filter.equal(SHIP_INSTRUCTIONS.columnName(), text(Queries.R3_INSTRUCT)),
                        Filter.equal(LINE_NUMBER.columnName(), Queries.R3_LINE),
                        Filter.equal(DISCOUNT.columnName(), hundredths(Queries.R3_DISCOUNT))))
                .aggregate(Aggregate.count(), Aggregate.sum(EXTENDED_PRICE.columnName()));
        return sumOverResult(scan, batch -> batch.longs(0).longAt(0) + unscaledSum(batch, 1, 0));
    }

    @Override
    public long lookupOrder(long orderKey) {
        return checksum(rows.lookups().apply(orderKey));
    }

    @Override
    public long lookupPart(long partKey) {
        return wholeRows(Filter.equal(PART_KEY.columnName(), partKey));
    }

    @Override
    public long lookupPrice(long price) {
        return wholeRows(Filter.equal(EXTENDED_PRICE.columnName(), hundredths(price)));
    }

    @Override
    public long dearestRows() {
        return sumOverResult(
                scan().orderBy("l_extendedprice DESC, l_orderkey, l_linenumber").limit(TopRows.COUNT),
                StaffaSession::checksum);
    }

    @Override
    public long fetch(long[] rowNumbers) {
        return checksum(byNumber.apply(rowNumbers));
    }

    @Override
    public void close() {
        rows.close();
    }

    private Scan scan() {
        return rows.scans().get().threads(threads);
    }

    private long wholeRows(Filter filter) {
        return sumOverBatches(scan().filter(filter), StaffaSession::checksum);
    }

    private Scan select(List<Column> columns) {
        return scan().select(Column.names(columns));
    }

    /** Adds up decoded values, as an aggregate could answer from metadata and so measure no reading. */
    private long total(List<Column> columns) {
        return sumOverBatches(select(columns), batch -> {
            long sum = 0;
            for (int i = 0; i < columns.size(); i++) {
                sum += columns.get(i).isString()
                        ? batch.bytes(i).totalLength(0, batch.rowCount())
                        : Queries.sum(batch.longs(i).values(), batch.rowCount());
            }
            return sum;
        });
    }

    private long sumOverBatches(Scan scan, ToLongFunction<Batch> kernel) {
        if (threads == 1) {
            return sumOverResult(scan, kernel);
        }
        LongAdder sum = new LongAdder();
        scan.forEachBatch(batch -> sum.add(kernel.applyAsLong(batch)));
        return sum.sum();
    }

    private static long sumOverResult(Scan scan, ToLongFunction<Batch> kernel) {
        long sum = 0;
        try (Result result = scan.execute()) {
            for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                sum += kernel.applyAsLong(batch);
            }
        }
        return sum;
    }

    static long checksum(Batch wholeRows) {
        long sum = 0;
        for (Column column : Column.ALL) {
            for (int row = 0; row < wholeRows.rowCount(); row++) {
                sum += wholeRows.column(column.position()) instanceof BytesVector strings
                        ? column.checksum(strings.data(), strings.starts()[row], strings.lengths()[row])
                        : column.checksum(wholeRows.longs(column.position()).longAt(row));
            }
        }
        return sum;
    }

    private static BigDecimal hundredths(long value) {
        return BigDecimal.valueOf(value, 2);
    }

    private static long unscaledSum(Batch batch, int column, int row) {
        BigDecimal sum = (BigDecimal) batch.column(column).value(row);
        return sum == null ? 0 : sum.unscaledValue().longValueExact();
    }

    private static Filter q1Filter() {
        return Filter.lessOrEqual(SHIP_DATE.columnName(), LocalDate.ofEpochDay(Queries.Q1_LAST_DAY));
    }
}
