package io.staffa.spark.internal.read;

import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.reader.Aggregate;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fits Staffa's exact sums into the types that Spark takes partial sums in. One that is too large goes on in further
 * rows of its group, so that Spark alone decides whether the total overflows, and what then happens.
 */
final class SumPieces {
    private static final int MOST_ROWS = 4096;

    private final PushedAggregates pushed;
    private final Schema schema;

    /** The greatest unscaled value of each column that is an exact sum, and null for the others. */
    private final @Nullable BigInteger[] most;

    SumPieces(PushedAggregates pushed, Schema schema) {
        this.pushed = pushed;
        this.schema = schema;
        this.most = new BigInteger[schema.size()];
        for (int column = 0; column < most.length; column++) {
            DataType type = schema.field(column).type();
            if (functionOf(column) == Aggregate.Function.SUM && !type.kind().isFloating()) {
                most[column] = type.kind() == TypeKind.DECIMAL
                        ? BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE)
                        : BigInteger.valueOf(Long.MAX_VALUE);
            }
        }
    }

    /** Returns the groups with the remainder of each sum, and then rows for its whole multiples of the greatest value. */
    Iterator<Batch> of(Batch groups) {
        List<ColumnVector> columns = new ArrayList<>();
        List<Overflow> overflows = new ArrayList<>();
        for (int column = 0, next = 0; column < most.length; column++) {
            BigInteger bound = most[column];
            if (column >= pushed.keys().size()
                    && pushed.calls().get(column - pushed.keys().size()).term() != null) {
                columns.add(ColumnVector.nulls(schema.field(column).type(), groups.rowCount()));
            } else {
                columns.add(
                        bound == null
                                ? groups.column(next++)
                                : remainders(groups.bytes(next++), column, bound, overflows));
            }
        }
        Deque<Overflow> open = new ArrayDeque<>(overflows);
        return Stream.iterate(
                        new Batch(schema, columns),
                        Objects::nonNull,
                        before -> open.isEmpty() ? null : moreRows(groups, open))
                .iterator();
    }

    /** So many more rows of a group, each with one value in one column. */
    private record Overflow(int row, int column, BigDecimal value, long rows) {}

    private ColumnVector remainders(BytesVector sums, int column, BigInteger bound, List<Overflow> overflows) {
        ColumnVector out = ColumnVector.of(schema.field(column).type());
        int scale = out.type().scale();
        long longBound = bound.longValue();
        for (int row = 0; row < sums.size(); row++) {
            if (sums.isNull(row)) {
                out.appendNull();
                continue;
            }
            long small = sums.unscaledOr(row, Long.MIN_VALUE);
            if (out instanceof LongVector longs && small >= -longBound && small <= longBound) {
                longs.appendLong(small);
                continue;
            }
            BigInteger[] parts = ((BigDecimal) Objects.requireNonNull(sums.value(row)))
                    .unscaledValue()
                    .divideAndRemainder(bound);
            out.append(new BigDecimal(parts[1], scale));
            if (parts[0].signum() != 0) {
                overflows.add(new Overflow(
                        row,
                        column,
                        new BigDecimal(parts[0].signum() < 0 ? bound.negate() : bound, scale),
                        parts[0].abs().longValueExact()));
            }
        }
        return out;
    }

    private Batch moreRows(Batch groups, Deque<Overflow> open) {
        Batch rows = new Batch(schema);
        while (!open.isEmpty() && rows.rowCount() < MOST_ROWS) {
            Overflow next = open.pop();
            int count = (int) Math.min(next.rows, MOST_ROWS);
            rows.appendRows(oneRow(groups, next), new int[count], 0, count);
            if (count < next.rows) {
                open.push(new Overflow(next.row, next.column, next.value, next.rows - count));
            }
        }
        return rows;
    }

    private Batch oneRow(Batch groups, Overflow overflow) {
        Batch row = new Batch(schema);
        for (int column = 0; column < most.length; column++) {
            if (column < pushed.keys().size()) {
                row.column(column).appendRange(groups.column(column), overflow.row, 1);
            } else {
                // Spark adds the counts up too, and all of its functions pass over NULL.
                row.column(column).append(column == overflow.column ? overflow.value : null);
            }
        }
        return row;
    }

    private Aggregate.@Nullable Function functionOf(int column) {
        return column < pushed.keys().size()
                ? null
                : pushed.calls().get(column - pushed.keys().size()).function();
    }
}
