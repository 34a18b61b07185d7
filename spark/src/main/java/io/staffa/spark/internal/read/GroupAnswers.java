package io.staffa.spark.internal.read;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Scan;
import io.staffa.reader.Split;
import io.staffa.spark.internal.types.SparkBatches;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Aggregates: of all the splits at once, or with a GROUP BY, of a blocklet at a time, which bounds their memory. */
final class GroupAnswers implements Answers {
    private final PushedAggregates pushed;
    private final List<Aggregate> aggregates;
    private final Iterator<List<Split>> steps;
    private final SumPieces pieces;
    private final SparkBatches batches;

    GroupAnswers(PushedAggregates pushed, Schema table, List<Split> splits) {
        this.pushed = pushed;
        this.aggregates = pushed.toAggregates();
        this.steps = pushed.keys().isEmpty()
                ? List.of(splits).iterator()
                : Candidates.blockletsOf(splits).map(List::of).iterator();
        Schema answer = pushed.answerIn(table);
        this.pieces = new SumPieces(pushed, answer);
        this.batches = new SparkBatches(pushed.columns(), answer);
    }

    @Override
    public @Nullable List<Split> nextSplits() {
        return steps.hasNext() ? steps.next() : null;
    }

    @Override
    public Scan query(Scan matching) {
        Scan grouped = pushed.keys().isEmpty() ? matching : matching.groupBy(pushed.keys());
        // A blocklet's rows bound its groups.
        return (aggregates.isEmpty() ? grouped : grouped.aggregate(aggregates)).memoryBudget(Long.MAX_VALUE / 4);
    }

    @Override
    public Iterator<ColumnarBatch> toSpark(Batch answer) {
        Iterator<Batch> rows = pieces.of(answer);
        return Stream.generate(() -> rows)
                .takeWhile(Iterator::hasNext)
                .map(Iterator::next)
                .map(batches::view)
                .iterator();
    }
}
