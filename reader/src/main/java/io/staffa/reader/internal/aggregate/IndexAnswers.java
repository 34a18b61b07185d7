package io.staffa.reader.internal.aggregate;

import io.staffa.format.ColumnVector;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.LongRanges;
import io.staffa.format.internal.filter.ValueSet;
import io.staffa.format.internal.index.OrderedIndex;
import io.staffa.format.internal.stream.ReadContext;
import io.staffa.reader.Aggregate;
import io.staffa.reader.internal.scan.CoveringIndexes;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Scanner;
import org.jspecify.annotations.Nullable;

/** Answers ungrouped counts of values and quantiles of one split from an index, without reading any row. */
final class IndexAnswers {
    private IndexAnswers() {}

    /** Returns the answer as a vector of one row, or null if no index gives it. */
    static @Nullable ColumnVector of(BoundAggregate aggregate, Execution execution) {
        boolean counts =
                aggregate.function() == Aggregate.Function.COUNT && aggregate.column() >= 0 && execution.hasFilter();
        int[] candidates = execution.candidates();
        if (!(counts || aggregate.function() == Aggregate.Function.QUANTILE_DISC)
                || candidates.length != 1
                || execution.source().split(candidates[0]).deleted().count() > 0) {
            return null;
        }
        Scanner scanner = execution.scanner();
        scanner.enter(candidates[0]);
        OrderedIndex index = CoveringIndexes.find(
                execution, scanner, OrderedIndex.class, aggregate.column(), 0, counts ? "to count" : "for quantiles");
        if (index == null) {
            return null;
        }
        Condition.InSet filter = CoveringIndexes.coveredFilter(scanner);
        ReadContext context = scanner.workspace().context();
        LongRanges positions = index.positionsOf(filter == null ? ValueSet.EVERYTHING : filter.set(), context);
        ColumnVector answer = ColumnVector.of(aggregate.result().type());
        if (counts) {
            answer.append(positions.total());
        } else {
            appendQuantile(aggregate, index, positions, context, answer);
        }
        return answer;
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
