package io.staffa.reader.internal.rows;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.GeometryVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Projection;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The matching rows in an order. It is free if the files have it. The first few are searched for by their bounds and
 * keys alone, and then fetched. Many are sorted whole.
 */
public final class OrderedRows {
    private static final int MOST_SEARCHED_ROWS = 1 << 16;

    private OrderedRows() {}

    public static Batches byColumns(Execution execution, Projection projection, RowOrder asked, long limit) {
        RowOrder order = asked.distinct();
        if (order.size() == 0 || execution.order().startsWith(order)) {
            return RowStream.of(execution, projection, limit);
        }
        IndexWalk walk = IndexWalk.of(execution, order);
        if (walk != null) {
            return FetchedRows.along(walk, execution, projection, order, limit);
        }
        if (limit <= MOST_SEARCHED_ROWS) {
            return new FetchedRows(
                    execution, projection, BestFirstSearch.run(execution, new ColumnRanking(execution, order, (int)
                            limit)));
        }
        Projection carried = projection.and(execution.schema(), order.columns());
        RowOrder byCarried = new RowOrder(
                Arrays.stream(order.columns()).map(carried::indexOf).toArray(), order.descending());
        return sorted(execution, projection, carried, carried.schema(), UnaryOperator.identity(), byCarried, limit);
    }

    public static Batches byDistance(Execution execution, Projection projection, Nearness order, long limit) {
        if (limit <= MOST_SEARCHED_ROWS) {
            execution.note("Searched the boxes of blocklets and zones, nearest first");
            return new FetchedRows(
                    execution,
                    projection,
                    BestFirstSearch.run(execution, new DistanceRanking(execution.schema(), order, (int) limit)));
        }
        Projection carried = projection.and(execution.schema(), new int[] {order.column()});
        UnaryOperator<Batch> withMetres = rows -> {
            GeometryVector shapes = (GeometryVector) rows.column(carried.indexOf(order.column()));
            LongVector metres = new LongVector(DataType.DOUBLE);
            for (int row = 0; row < shapes.size(); row++) {
                metres.appendDouble(shapes.distanceSphere(row, order.longitude(), order.latitude()));
            }
            return Schemas.batchOf(Stream.concat(Schemas.vectorsOf(rows).stream(), Stream.of(metres))
                    .toList());
        };
        Schema measured = withMetres.apply(new Batch(carried.schema())).schema();
        return sorted(
                execution,
                projection,
                carried,
                measured,
                withMetres,
                new RowOrder(new int[] {measured.size() - 1}, new boolean[1]),
                limit);
    }

    /** The projection's columns come first among those that are carried, and among those that are sorted. */
    private static Batches sorted(
            Execution execution,
            Projection projection,
            Projection carried,
            Schema keyed,
            UnaryOperator<Batch> withKeys,
            RowOrder order,
            long limit) {
        // The rest is for the blocklets that other threads decode meanwhile.
        Ordering ordering = new Ordering(execution, keyed, order, limit, execution.memoryBudget() / 4 * 3);
        RowStream.of(execution, carried, Long.MAX_VALUE).drainTo(rows -> ordering.add(withKeys.apply(rows)));
        Batches sorted = ordering.finish();
        return () -> {
            Batch rows = sorted.next();
            return rows == null
                    ? null
                    : new Batch(projection.schema(), Schemas.vectorsOf(rows).subList(0, projection.columns().length));
        };
    }
}
