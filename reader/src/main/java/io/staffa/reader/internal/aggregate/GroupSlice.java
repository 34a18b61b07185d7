package io.staffa.reader.internal.aggregate;

import io.staffa.format.ColumnVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The first {@code count} of some groups of a table. Each of their columns is decoded only if it is asked for. */
record GroupSlice(GroupTable table, int[] groups, int count) {
    ColumnVector key(int column) {
        return table.keys.values(column, groups, count);
    }

    List<ColumnVector> keys() {
        return IntStream.range(0, table.grouping.keys().length)
                .mapToObj(this::key)
                .toList();
    }

    /** Returns the groups' counts of rows, their tallies and their aggregates' states. */
    List<ColumnVector> state() {
        List<ColumnVector> state = new ArrayList<>();
        state.add(table.rows.gather(groups, count));
        table.tallies.forEach(tally -> state.add(tally.gather(groups, count)));
        table.accumulators.forEach(accumulator -> accumulator.writeState(groups, count, state));
        return state;
    }

    /** Returns the groups at the first so many of some positions in this. */
    GroupSlice pick(int[] positions, int picks) {
        int[] picked = new int[picks];
        Arrays.setAll(picked, i -> groups[positions[i]]);
        return new GroupSlice(table, picked, picks);
    }
}
