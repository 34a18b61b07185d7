package io.staffa.benchmarks.contender.vortex;

import static io.staffa.benchmarks.contender.vortex.ArrowValues.firstByte;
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

import dev.vortex.api.DataSource;
import dev.vortex.api.Expression;
import dev.vortex.api.Expression.BinaryOp;
import dev.vortex.api.ImmutableScanOptions;
import dev.vortex.api.ScanOptions;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.workload.Q1Totals;
import io.staffa.benchmarks.workload.Queries;
import io.staffa.benchmarks.workload.Session;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToLongFunction;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Pushes projections, filters and row numbers into the scan; sums are taken over the Arrow batches. */
final class VortexSession implements Session {
    private final DataSource source;
    private final VortexPeer.Decimals decimals;
    private final int decimalWidth;

    VortexSession(DataSource source, VortexPeer.Decimals decimals) {
        this.decimals = decimals;
        this.decimalWidth = decimals == VortexPeer.Decimals.LONGS ? Long.BYTES : DecimalVector.TYPE_WIDTH;
        this.source = source;
    }

    @Override
    public long sumFourColumns() throws IOException {
        return total(Queries.R1_COLUMNS);
    }

    @Override
    public long scanAllColumns() throws IOException {
        return total(Column.ALL);
    }

    @Override
    public long q6() throws IOException {
        Expression filter = Expression.and(
                compare(SHIP_DATE, BinaryOp.GTE, Queries.Q6_FROM),
                compare(SHIP_DATE, BinaryOp.LT, Queries.Q6_UNTIL),
                compare(DISCOUNT, BinaryOp.GTE, Queries.Q6_LEAST_DISCOUNT),
                compare(DISCOUNT, BinaryOp.LTE, Queries.Q6_GREATEST_DISCOUNT),
                compare(QUANTITY, BinaryOp.LT, Queries.Q6_QUANTITY_BELOW));
        return scan(select(List.of(EXTENDED_PRICE, DISCOUNT)).withFilter(filter), batch -> {
            ArrowBuf price = values(batch, EXTENDED_PRICE);
            ArrowBuf discount = values(batch, DISCOUNT);
            long revenue = 0;
            for (int i = 0, count = batch.getRowCount(); i < count; i++) {
                revenue += decimal(price, i) * decimal(discount, i);
            }
            return revenue;
        });
    }

    @Override
    public long q1() throws IOException {
        ScanOptions options = select(List.of(RETURN_FLAG, LINE_STATUS, QUANTITY, EXTENDED_PRICE, DISCOUNT, TAX))
                .withFilter(compare(SHIP_DATE, BinaryOp.LTE, Queries.Q1_LAST_DAY));
        Q1Totals totals = new Q1Totals();
        VortexFiles.scan(source, options, batch -> {
            VarCharVector flag = (VarCharVector) batch.getVector(RETURN_FLAG.columnName());
            VarCharVector status = (VarCharVector) batch.getVector(LINE_STATUS.columnName());
            ArrowBuf quantity = values(batch, QUANTITY);
            ArrowBuf price = values(batch, EXTENDED_PRICE);
            ArrowBuf discount = values(batch, DISCOUNT);
            ArrowBuf tax = values(batch, TAX);
            for (int i = 0, count = batch.getRowCount(); i < count; i++) {
                totals.add(
                        firstByte(flag, i),
                        firstByte(status, i),
                        decimal(quantity, i),
                        decimal(price, i),
                        decimal(discount, i),
                        decimal(tax, i));
            }
        });
        return totals.checksum();
    }

    @Override
    public long manyFilters() throws IOException {
        Expression filter = Expression.and(
                is(SHIP_MODE, Queries.R3_MODE),
                is(RETURN_FLAG, Queries.R3_FLAG),
                is(SHIP_INSTRUCTIONS, Queries.R3_INSTRUCT),
                compare(LINE_NUMBER, BinaryOp.EQ, Queries.R3_LINE),
                compare(DISCOUNT, BinaryOp.EQ, Queries.R3_DISCOUNT));
        return scan(
                select(List.of(EXTENDED_PRICE)).withFilter(filter),
                batch -> batch.getRowCount()
                        + ArrowValues.total(EXTENDED_PRICE, batch.getVector(0), batch.getRowCount()));
    }

    @Override
    public long lookupOrder(long orderKey) throws IOException {
        return wholeRows(
                Expression.and(compare(ORDER_KEY, BinaryOp.EQ, orderKey), compare(LINE_NUMBER, BinaryOp.EQ, 1)));
    }

    @Override
    public long lookupPart(long partKey) throws IOException {
        return wholeRows(compare(PART_KEY, BinaryOp.EQ, partKey));
    }

    @Override
    public long fetch(long[] rowNumbers) throws IOException {
        return scan(ScanOptions.includeRows(rowNumbers), ArrowValues::checksum);
    }

    @Override
    public void close() {}

    private long wholeRows(Expression filter) throws IOException {
        return scan(ScanOptions.builder().filter(filter).build(), ArrowValues::checksum);
    }

    private long total(List<Column> columns) throws IOException {
        return scan(select(columns), batch -> {
            long sum = 0;
            for (Column column : columns) {
                sum += ArrowValues.total(column, batch.getVector(column.columnName()), batch.getRowCount());
            }
            return sum;
        });
    }

    private long scan(ScanOptions options, ToLongFunction<VectorSchemaRoot> kernel) throws IOException {
        LongAdder sum = new LongAdder();
        VortexFiles.scan(source, options, batch -> sum.add(kernel.applyAsLong(batch)));
        return sum.sum();
    }

    private long decimal(ArrowBuf values, int row) {
        return values.getLong((long) row * decimalWidth);
    }

    private static ArrowBuf values(VectorSchemaRoot batch, Column column) {
        return batch.getVector(column.columnName()).getDataBuffer();
    }

    private static ImmutableScanOptions select(List<Column> columns) {
        return ScanOptions.builder()
                .projection(Expression.select(Column.names(columns).toArray(String[]::new), Expression.root()))
                .build();
    }

    private static Expression is(Column column, byte[] text) {
        return Expression.binary(
                BinaryOp.EQ, Expression.column(column.columnName()), Expression.literal(Queries.text(text)));
    }

    private Expression compare(Column column, BinaryOp operator, long value) {
        Expression literal = switch (column.type()) {
            case DECIMAL ->
                decimals == VortexPeer.Decimals.LONGS
                        ? Expression.literal(value)
                        : Expression.literalDecimal(BigInteger.valueOf(value), 15, 2);
            case DATE -> Expression.literalDate(value, Expression.TimeUnit.DAYS);
            case INT32 -> Expression.literal((int) value);
            default -> Expression.literal(value);
        };
        return Expression.binary(operator, Expression.column(column.columnName()), literal);
    }
}
