package io.staffa.benchmarks.contender.orc;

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
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgument;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgumentFactory;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription.RowBatchVersion;
import org.jspecify.annotations.Nullable;

/** Keeps the file tail and stripe statistics in memory; ORC reads row indexes anew for each query. */
final class OrcSession implements Session {
    private final Reader reader;
    private final VectorizedRowBatch batch = OrcSchema.LINE_ITEM.createRowBatchV2();
    private final VectorizedRowBatch oneRow = OrcSchema.LINE_ITEM.createRowBatch(RowBatchVersion.USE_DECIMAL64, 1);
    private ColumnStatistics @Nullable [][] stripeStatistics;
    private @Nullable RecordReader seeker;

    OrcSession(Reader reader) {
        this.reader = reader;
    }

    @Override
    public long sumFourColumns() throws IOException {
        return total(Queries.R1_COLUMNS);
    }

    @Override
    public long scanAllColumns() throws IOException {
        return total(ALL);
    }

    @Override
    public long q6() throws IOException {
        Reader.Options options = select(Queries.Q6_COLUMNS);
        filter(
                options,
                List.of(SHIP_DATE, DISCOUNT, QUANTITY),
                i -> Queries.q6Matches(at(SHIP_DATE, i), at(DISCOUNT, i), at(QUANTITY, i)));
        return scan(options, () -> {
            long revenue = 0;
            for (int n = 0; n < batch.size; n++) {
                revenue += at(EXTENDED_PRICE, selected(n)) * at(DISCOUNT, selected(n));
            }
            return revenue;
        });
    }

    @Override
    public long q1() throws IOException {
        Q1Totals q1 = new Q1Totals();
        scan(select(Queries.Q1_COLUMNS), () -> {
            long[] date = flat(SHIP_DATE);
            long[] discount = flat(DISCOUNT);
            long[] quantity = flat(QUANTITY);
            long[] price = flat(EXTENDED_PRICE);
            long[] tax = flat(TAX);
            BytesColumnVector flag = strings(RETURN_FLAG);
            BytesColumnVector status = strings(LINE_STATUS);
            for (int i = 0; i < batch.size; i++) {
                if (date[i] <= Queries.Q1_LAST_DAY) {
                    q1.add(firstByte(flag, i), firstByte(status, i), quantity[i], price[i], discount[i], tax[i]);
                }
            }
            return 0;
        });
        return q1.checksum();
    }

    @Override
    public long manyFilters() throws IOException {
        return manyFilters(select(Queries.R3_COLUMNS));
    }

    @Override
    public long manyFiltersOnSorted() throws IOException {
        ColumnStatistics[][] stripes = stripeStatistics();
        long sum = 0;
        for (int i = 0; i < stripes.length; i++) {
            if (R3Pruning.mayMatch(stripes[i])) {
                StripeInformation stripe = reader.getStripes().get(i);
                sum += manyFilters(select(Queries.R3_COLUMNS)
                        .range(stripe.getOffset(), stripe.getLength())
                        .searchArgument(R3Pruning.searchArgument(), new String[0]));
            }
        }
        return sum;
    }

    private long manyFilters(Reader.Options options) throws IOException {
        filter(
                options,
                List.of(DISCOUNT, LINE_NUMBER, SHIP_MODE, RETURN_FLAG, SHIP_INSTRUCTIONS),
                i -> at(DISCOUNT, i) == Queries.R3_DISCOUNT
                        && at(LINE_NUMBER, i) == Queries.R3_LINE
                        && is(SHIP_MODE, i, Queries.R3_MODE)
                        && is(RETURN_FLAG, i, Queries.R3_FLAG)
                        && is(SHIP_INSTRUCTIONS, i, Queries.R3_INSTRUCT));
        return scan(options, () -> {
            long sum = 0;
            for (int n = 0; n < batch.size; n++) {
                sum += 1 + at(EXTENDED_PRICE, selected(n));
            }
            return sum;
        });
    }

    @Override
    public long lookupOrder(long orderKey) throws IOException {
        SearchArgument argument = SearchArgumentFactory.newBuilder()
                .startAnd()
                .equals(ORDER_KEY.columnName(), PredicateLeaf.Type.LONG, orderKey)
                .equals(LINE_NUMBER.columnName(), PredicateLeaf.Type.LONG, 1L)
                .end()
                .build();
        ColumnStatistics[][] stripes = stripeStatistics();
        long sum = 0;
        for (int i = 0; i < stripes.length; i++) {
            IntegerColumnStatistics keys = (IntegerColumnStatistics) stripes[i][ORDER_KEY.position() + 1];
            if (keys.getMinimum() <= orderKey && orderKey <= keys.getMaximum()) {
                StripeInformation stripe = reader.getStripes().get(i);
                sum += lookup(reader.options().range(stripe.getOffset(), stripe.getLength()), argument);
            }
        }
        return sum;
    }

    @Override
    public long lookupPart(long partKey) throws IOException {
        return lookup(
                reader.options(),
                SearchArgumentFactory.newBuilder()
                        .startAnd()
                        .equals(PART_KEY.columnName(), PredicateLeaf.Type.LONG, partKey)
                        .end()
                        .build());
    }

    @Override
    public long fetch(long[] rowNumbers) throws IOException {
        if (seeker == null) {
            // Without a SearchArgument, 2.3.1's seekToRow throws NullPointerException if the file has bloom filters.
            SearchArgument everyRow = SearchArgumentFactory.newBuilder()
                    .startNot()
                    .lessThan(ORDER_KEY.columnName(), PredicateLeaf.Type.LONG, 0L)
                    .end()
                    .build();
            seeker = reader.rows(reader.options().searchArgument(everyRow, new String[0]));
        }
        long sum = 0;
        for (long row : rowNumbers) {
            seeker.seekToRow(row);
            seeker.nextBatch(oneRow);
            sum += rowChecksum(oneRow, 0);
        }
        return sum;
    }

    @Override
    public void close() throws IOException {
        if (seeker != null) {
            seeker.close();
        }
        reader.close();
    }

    private ColumnStatistics[][] stripeStatistics() throws IOException {
        if (stripeStatistics == null) {
            stripeStatistics = reader.getStripeStatistics().stream()
                    .map(StripeStatistics::getColumnStatistics)
                    .toArray(ColumnStatistics[][]::new);
        }
        return stripeStatistics;
    }

    private long lookup(Reader.Options options, SearchArgument argument) throws IOException {
        options.searchArgument(argument, new String[0]).allowSARGToFilter(true).useSelected(true);
        return scan(options, () -> {
            long sum = 0;
            for (int n = 0; n < batch.size; n++) {
                sum += rowChecksum(batch, selected(n));
            }
            return sum;
        });
    }

    private long total(List<Column> columns) throws IOException {
        return scan(select(columns), () -> {
            long sum = 0;
            for (Column column : columns) {
                sum += column.isString() ? totalLength(strings(column)) : Queries.sum(flat(column), batch.size);
            }
            return sum;
        });
    }

    private long totalLength(BytesColumnVector vector) {
        long sum = 0;
        for (int i = 0; i < batch.size; i++) {
            sum += vector.length[vector.isRepeating ? 0 : i];
        }
        return sum;
    }

    private long scan(Reader.Options options, LongSupplier kernel) throws IOException {
        long sum = 0;
        batch.reset();
        try (RecordReader rows = reader.rows(options)) {
            while (rows.nextBatch(batch)) {
                sum += kernel.getAsLong();
            }
        }
        return sum;
    }

    private Reader.Options select(List<Column> columns) {
        boolean[] include = new boolean[ALL.size() + 1];
        include[0] = true;
        columns.forEach(column -> include[column.position() + 1] = true);
        return reader.options().include(include);
    }

    /** A row-level filter written by hand: the ones made from a SearchArgument reject Decimal64 vectors. */
    private void filter(Reader.Options options, List<Column> columns, IntPredicate matches) {
        options.useSelected(true)
                .setRowFilter(columns.stream().map(Column::columnName).toArray(String[]::new), context -> {
                    int[] selected = context.getSelected();
                    int count = 0;
                    for (int i = 0, size = context.getSelectedSize(); i < size; i++) {
                        if (matches.test(i)) {
                            selected[count++] = i;
                        }
                    }
                    context.setFilterContext(true, selected, count);
                });
    }

    private int selected(int n) {
        return batch.selectedInUse ? batch.selected[n] : n;
    }

    private long at(Column column, int i) {
        LongColumnVector vector = (LongColumnVector) batch.cols[column.position()];
        return vector.vector[vector.isRepeating ? 0 : i];
    }

    private long[] flat(Column column) {
        LongColumnVector vector = (LongColumnVector) batch.cols[column.position()];
        if (vector.isRepeating) {
            Arrays.fill(vector.vector, vector.vector[0]);
        }
        return vector.vector;
    }

    private BytesColumnVector strings(Column column) {
        return (BytesColumnVector) batch.cols[column.position()];
    }

    private boolean is(Column column, int row, byte[] expected) {
        BytesColumnVector vector = strings(column);
        int i = vector.isRepeating ? 0 : row;
        return Queries.equal(expected, vector.vector[i], vector.start[i], vector.length[i]);
    }

    private static byte firstByte(BytesColumnVector vector, int row) {
        int i = vector.isRepeating ? 0 : row;
        return vector.vector[i][vector.start[i]];
    }

    private static long rowChecksum(VectorizedRowBatch batch, int row) {
        long sum = 0;
        for (Column column : ALL) {
            int i = batch.cols[column.position()].isRepeating ? 0 : row;
            sum += batch.cols[column.position()] instanceof BytesColumnVector vector
                    ? column.checksum(vector.vector[i], vector.start[i], vector.length[i])
                    : column.checksum(((LongColumnVector) batch.cols[column.position()]).vector[i]);
        }
        return sum;
    }
}
