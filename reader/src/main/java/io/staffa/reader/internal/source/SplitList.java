package io.staffa.reader.internal.source;

import io.staffa.format.ColumnVector;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.stats.Statistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits that are at hand: one file, a folder's, or a task's. Only their partition values are known without opening them. */
public final class SplitList implements SplitSource {

    private final List<SortColumn> sortKey;
    private final List<StoredSplit> splits;
    private final Totals totals;
    private final Map<Integer, Statistics> partitionValues = new HashMap<>();

    public SplitList(Schema schema, List<SortColumn> sortKey, List<StoredSplit> splits) {

        this.sortKey = sortKey;
        this.splits = splits;
        this.totals = splits.stream().map(StoredSplit::totals).reduce(Totals.NONE, Totals::plus);
        for (String name :
                splits.isEmpty() ? Set.<String>of() : splits.get(0).partition().keySet()) {
            int column = schema.find(List.of(name));
            if (column >= 0
                    && splits.stream().allMatch(split -> split.partition().containsKey(name))) {
                ColumnVector values = ColumnVector.of(schema.field(column).type());
                splits.forEach(split -> values.append(split.partition().get(name)));
                partitionValues.put(column, Statistics.ofConstants(values));
            }
        }
    }

    @Override
    public List<SortColumn> sortKey() {
        return sortKey;
    }

    @Override
    public Totals totals() {
        return totals;
    }

    @Override
    public @Nullable String level() {
        return partitionValues.isEmpty() ? null : "partition";
    }

    @Override
    public int[] candidates(BoundFilter filter) {
        return partitionValues.isEmpty()
                ? RadixSort.identity(splits.size())
                : IntStream.range(0, splits.size())
                        .filter(position -> !filter.onTable()
                                .residual(this::bounds, position)
                                .isFalse())
                        .toArray();
    }

    @Override
    public StoredSplit split(int position) {
        return splits.get(position);
    }

    @Override
    public @Nullable Statistics bounds(int column) {
        return partitionValues.get(column);
    }
}
