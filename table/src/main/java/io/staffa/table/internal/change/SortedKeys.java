package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.LongVector;
import io.staffa.format.internal.sort.Ranks;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.stats.Extremes;
import java.util.stream.IntStream;

/** The keys of some new rows, in order, among which old rows' keys are looked up. */
record SortedKeys(Batch keys, RowOrder order) {
    /** More are sought as one range, as the list would cost more to test than it saves. */
    static final int MOST_LISTED_VALUES = 100_000;

    /** Returns a filter that every row with one of the keys meets, and few others. */
    Filter near() {
        return new Filter.And(IntStream.range(0, order.size())
                .mapToObj(column -> covering(keys.schema().field(column).name(), keys.column(column)))
                .toList());
    }

    /** Returns the position of a row's key, or -1. */
    int find(Batch other, int row) {
        for (int low = 0, high = keys.rowCount(); low < high; ) {
            int middle = (low + high) >>> 1;
            int comparison = order.compare(keys, middle, other, row);
            if (comparison == 0) {
                return middle;
            }
            low = comparison < 0 ? middle + 1 : low;
            high = comparison < 0 ? high : middle;
        }
        return -1;
    }

    /** Returns a filter that all of a column's values meet, and few others. */
    static Filter covering(String column, ColumnVector values) {
        Ranks listed = Ranks.of(values, MOST_LISTED_VALUES, new LongVector(DataType.BIGINT));
        Extremes range = Extremes.of(values, 0, values.size());
        Filter present = listed == null
                ? Filter.between(column, values.value(range.minRow()), values.value(range.maxRow()))
                : Filter.in(
                        column,
                        IntStream.range(0, listed.distinct().size())
                                .mapToObj(listed.distinct()::value)
                                .toArray());
        return range.nullCount() == 0 ? present : Filter.or(present, Filter.isNull(column));
    }
}
