package io.staffa.reader.internal.aggregate;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spill.ExternalSorter;
import io.staffa.reader.internal.scan.Execution;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the quantiles of one column, from how many rows have each of its values in each group. */
final class Quantiles {
    private final List<BoundAggregate> aggregates;
    private final int width;
    private final ExternalSorter sorter;
    private @Nullable Batches sorted;
    private @Nullable Batch current;
    private int row = -1;

    /** Takes the types of the key's columns, and last of the values. */
    Quantiles(Execution execution, List<DataType> types, List<BoundAggregate> aggregates, long budget) {
        this.aggregates = aggregates;
        this.width = types.size() - 1;
        Schema schema = Schemas.unnamed(
                Stream.concat(types.stream(), Stream.of(DataType.BIGINT)).toList());
        this.sorter = execution.newSorter(schema, RowOrder.ofFirst(types.size()), budget);
    }

    /** Adds some pairs of a key and a value that is not NULL. */
    void add(GroupSlice pairs) {
        sorter.add(Schemas.batchOf(Stream.concat(
                        pairs.keys().stream(), Stream.of(pairs.table().rows.gather(pairs.groups(), pairs.count())))
                .toList()));
    }

    /** Returns each aggregate's answers for the next groups in ascending order of key, given their counts of values. */
    Map<BoundAggregate, ColumnVector> next(LongVector valueCounts) {
        Map<BoundAggregate, ColumnVector> answers = new HashMap<>();
        List<ColumnVector> outputs = aggregates.stream()
                .map(aggregate -> ColumnVector.of(aggregate.result().type()))
                .toList();
        long[] positions = new long[aggregates.size()];
        for (int group = 0; group < valueCounts.size(); group++) {
            long values = valueCounts.longAt(group);
            Arrays.setAll(positions, i -> aggregates.get(i).quantilePosition(values));
            if (values == 0) {
                outputs.forEach(ColumnVector::appendNull);
            }
            for (long passed = 0; passed < values; ) {
                Batch pairs = advance();
                long end = passed + pairs.longs(width + 1).longAt(row);
                for (int i = 0; i < positions.length; i++) {
                    if (positions[i] >= passed && positions[i] < end) {
                        outputs.get(i).appendRange(pairs.column(width), row, 1);
                    }
                }
                passed = end;
            }
        }
        IntStream.range(0, outputs.size()).forEach(i -> answers.put(aggregates.get(i), outputs.get(i)));
        return answers;
    }

    private Batch advance() {
        sorted = sorted == null ? sorter.finish() : sorted;
        if (current == null || ++row == current.rowCount()) {
            current = requireNonNull(sorted.next());
            row = 0;
        }
        return current;
    }
}
