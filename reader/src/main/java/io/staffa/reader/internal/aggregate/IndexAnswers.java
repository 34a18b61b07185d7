package io.staffa.reader.internal.aggregate;

import io.staffa.format.ColumnVector;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.LongRanges;
import io.staffa.format.internal.filter.ValueSet;
import io.staffa.format.internal.index.OrderedIndex;
import io.staffa.format.internal.stream.ReadContext;
import io.staffa.reader.Aggregate;
import io.staffa.reader.internal.scan.Execution;
import org.jspecify.annotations.Nullable;

/** Answers ungrouped counts and quantiles from an index, without reading any row. */
final class IndexAnswers {
    private IndexAnswers() {}

    /** Returns the answer as a vector of one row, or null if no index gives it. */
    static @Nullable ColumnVector of(BoundAggregate aggregate, Execution execution) {
        Condition.InSet filter = execution.coveredFilter();
        ReadContext context = execution.workspace().context();
        ColumnVector answer = ColumnVector.of(aggregate.result().type());
        if (aggregate.function() == Aggregate.Function.COUNT && filter != null) {
            OrderedIndex index = execution.coveringIndex(
                    OrderedIndex.class,
                    columns -> aggregate.column() < 0 || aggregate.column() == columns.get(0),
                    "to count");
            if (index != null) {
                answer.append((aggregate.column() < 0
                                ? index.positionsOf(filter, context)
                                : index.positionsOf(filter.set(), context))
                        .total());
            }
        } else if (aggregate.function() == Aggregate.Function.QUANTILE_DISC) {
            OrderedIndex index = execution.coveringIndex(
                    OrderedIndex.class, columns -> aggregate.column() == columns.get(0), "for quantiles");
            if (index != null) {
                appendQuantile(
                        aggregate,
                        index,
                        index.positionsOf(filter == null ? ValueSet.EVERYTHING : filter.set(), context),
                        context,
                        answer);
            }
        }
        if (aggregate.function() == Aggregate.Function.COUNT && aggregate.column() < 0 && answer.size() == 0) {
            execution.countFromBoxes().ifPresent(answer::append);
        }
        return answer.size() == 0 ? null : answer;
    }

    private static void appendQuantile(
            BoundAggregate aggregate, OrderedIndex index, LongRanges positions, ReadContext context, ColumnVector out) {
        long left = aggregate.quantilePosition(positions.total());
        for (int range = 0; range < positions.size(); range++) {
            long position = positions.low(range) + left;
            if (position <= positions.high(range)) {
                OrderedIndex.Stretch stretch = index.stretchAt(position, context);
                out.appendRange(stretch.entries().column(0), (int) (position - stretch.first()), 1);
                return;
            }
            left = position - positions.high(range) - 1;
        }
        out.appendNull();
    }
}
