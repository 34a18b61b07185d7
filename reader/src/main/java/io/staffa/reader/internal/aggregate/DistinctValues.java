package io.staffa.reader.internal.aggregate;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RowOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers counts of distinct values and quantiles from a table whose last key column is the aggregated one. */
final class DistinctValues {
    private static final RowOrder BY_GROUP_AND_VALUE = new RowOrder(new int[] {0, 1}, new boolean[2]);

    private final GroupTable pairs;
    private final GlobalKeys column;
    private final int[] valueIds;
    private final int[] groupOf;
    private final int groupCount;
    private int @Nullable [] ascending;

    /** Takes the pairs of group and value for the groups of {@code groups}. */
    DistinctValues(GroupTable pairs, GlobalKeys column, GroupTable groups) {
        int width = groups.tuples.width();
        this.pairs = pairs;
        this.column = column;
        this.valueIds = pairs.tuples.ids(width);
        this.groupOf = new int[pairs.size()];
        this.groupCount = groups.size();
        groups.findGroups(pairs.ids(IntStream.range(0, width)), pairs.size(), groupOf);
    }

    void appendDistinctCounts(LongVector out) {
        out.appendLongs(count(pair -> 1), 0, groupCount);
    }

    private long[] count(IntToLongFunction weight) {
        long[] counts = new long[groupCount];
        for (int pair = 0; pair < groupOf.length; pair++) {
            counts[groupOf[pair]] += valueIds[pair] == 0 ? 0 : weight.applyAsLong(pair);
        }
        return counts;
    }

    /** Adds the id of each group's quantile. */
    void addQuantiles(BoundAggregate aggregate, IntConsumer ids) {
        long[] counts = count(pair -> pairs.rows()[pair]);
        if (ascending == null) {
            ColumnVector values = ColumnVector.of(aggregate.input().type());
            column.decode(valueIds, groupOf.length, values);
            LongVector groups = new LongVector(DataType.BIGINT);
            Arrays.stream(groupOf).forEach(groups::appendLong);
            ascending = BY_GROUP_AND_VALUE.sort(
                    new Batch(Schemas.unnamed(List.of(DataType.BIGINT, values.type())), List.of(groups, values)));
        }
        for (int group = 0, next = 0; group < groupCount; group++) {
            if (counts[group] == 0) {
                ids.accept(0);
                continue;
            }
            while (groupOf[ascending[next]] < group) {
                next++;
            }
            for (long left = aggregate.quantilePosition(counts[group]); left >= pairs.rows()[ascending[next]]; next++) {
                left -= pairs.rows()[ascending[next]];
            }
            ids.accept(valueIds[ascending[next]]);
        }
    }
}
