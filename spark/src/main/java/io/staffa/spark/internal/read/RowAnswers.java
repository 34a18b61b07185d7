package io.staffa.spark.internal.read;

import io.staffa.format.Batch;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Scan;
import io.staffa.spark.internal.types.SparkBatches;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** The matching rows, a range at a time. */
final class RowAnswers implements Answers {
    private static final int MOST_NULL_ROWS = 4096;

    private final Iterator<FileRange> ranges;
    private final SparkBatches batches;
    private final List<Field> selected;
    private final List<SortColumn> order;
    private long rowsLeft;

    RowAnswers(Request request, Schema table, List<FileRange> ranges) {
        this.ranges = ranges.iterator();
        this.batches = new SparkBatches(request.columns(), table);
        this.selected = batches.storedIn(table);
        this.order = request.order().isEmpty() ? List.of() : SortColumn.parseList(request.order());
        this.rowsLeft = request.limit();
    }

    @Override
    public @Nullable List<FileRange> nextRanges() {
        return rowsLeft > 0 && ranges.hasNext() ? List.of(ranges.next()) : null;
    }

    @Override
    public Scan query(Scan matching) {
        return selected.isEmpty()
                ? matching.aggregate(Aggregate.count())
                : matching.select(Schema.of(selected)).orderBy(order).limit(rowsLeft);
    }

    @Override
    public Iterator<ColumnarBatch> toSpark(Batch answer) {
        long count = selected.isEmpty() ? Math.min(rowsLeft, answer.longs(0).longAt(0)) : answer.rowCount();
        // Any range may hold the best rows, so under an order each gives as many as the limit.
        if (order.isEmpty() && rowsLeft != Long.MAX_VALUE) {
            rowsLeft -= count;
        }
        return selected.isEmpty()
                ? LongStream.iterate(count, left -> left > 0, left -> left - MOST_NULL_ROWS)
                        .mapToObj(left -> batches.nulls((int) Math.min(left, MOST_NULL_ROWS)))
                        .iterator()
                : List.of(batches.view(answer)).iterator();
    }
}
