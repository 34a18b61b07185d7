package io.staffa.spark.internal.read;

import io.staffa.format.Batch;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Scan;
import io.staffa.reader.Split;
import io.staffa.spark.internal.types.SparkBatches;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** The matching rows. */
final class RowAnswers implements Answers {
    private static final int MOST_NULL_ROWS = 4096;

    private final Iterator<List<Split>> steps;
    private final SparkBatches batches;
    private final List<Field> selected;
    private final List<SortColumn> order;
    private long rowsLeft;

    RowAnswers(Request request, Schema table, List<Split> splits) {
        this.batches = new SparkBatches(request.columns(), table);
        this.selected = batches.storedIn(table);
        this.order = request.order().isEmpty() ? List.of() : SortColumn.parseList(request.order());
        this.rowsLeft = request.limit();
        // A count has no limit of its own, so it goes a split at a time to stop early.
        this.steps = selected.isEmpty()
                ? splits.stream().map(List::of).iterator()
                : List.of(splits).iterator();
    }

    @Override
    public @Nullable List<Split> nextSplits() {
        return rowsLeft > 0 && steps.hasNext() ? steps.next() : null;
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
        if (rowsLeft != Long.MAX_VALUE) {
            rowsLeft -= count;
        }
        return selected.isEmpty()
                ? LongStream.iterate(count, left -> left > 0, left -> left - MOST_NULL_ROWS)
                        .mapToObj(left -> batches.nulls((int) Math.min(left, MOST_NULL_ROWS)))
                        .iterator()
                : List.of(batches.view(answer)).iterator();
    }
}
