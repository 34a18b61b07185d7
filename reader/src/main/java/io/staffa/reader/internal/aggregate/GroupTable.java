package io.staffa.reader.internal.aggregate;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.ColumnVector;
import io.staffa.format.internal.stream.Selection;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Groups in memory: their keys, their counts of rows and their aggregates' states. Not thread-safe. */
final class GroupTable {
    private static final int SLICE_TEXT_BYTES = 1 << 20;

    final Grouping grouping;
    final GroupKeys keys;
    final GroupKeys.Finder finder;
    final Tally rows = new Tally();
    final List<Tally> tallies;
    final List<Accumulator> accumulators;
    private int capacity;

    GroupTable(Grouping grouping) {
        this.grouping = grouping;
        this.keys = new GroupKeys(grouping.keyTypes());
        this.finder = keys.new Finder(true);
        this.tallies = Stream.generate(Tally::new).limit(grouping.tallies()).toList();
        this.accumulators = grouping.aggregates().stream()
                .map(BoundAggregate::newAccumulator)
                .toList();
        grow();
    }

    int size() {
        return keys.size();
    }

    /** Writes the group of each of some rows of the key columns, adding those that are new. */
    void find(List<ColumnVector> columns, int[] positions, int count, int[] groups) {
        finder.find(columns, positions, count, groups);
        grow();
    }

    /** Returns the groups of the first so many rows of the key columns, which are a zone at most. */
    int[] find(List<ColumnVector> columns, int count) {
        int[] groups = new int[count];
        find(columns, Selection.EVERY_ROW, count, groups);
        return groups;
    }

    /** Makes room in the states for the keys that have been added. */
    void grow() {
        if (size() > capacity) {
            capacity = Math.max(size(), 2 * capacity);
            rows.growTo(capacity);
            tallies.forEach(tally -> tally.growTo(capacity));
            accumulators.forEach(accumulator -> accumulator.growTo(capacity));
        }
    }

    /** Adds each row of a {@link GroupSlice#state} to the group at its position. Tallies do not add up to subtotals. */
    void merge(int[] groups, List<ColumnVector> state, boolean withTallies) {
        Iterator<ColumnVector> vectors = state.iterator();
        rows.addEach(groups, vectors.next());
        for (Tally tally : tallies) {
            ColumnVector counts = vectors.next();
            if (withTallies) {
                tally.addEach(groups, counts);
            }
        }
        accumulators.forEach(accumulator -> accumulator.merge(groups, vectors));
    }

    /** Adds some groups of another table of the same grouping. */
    void add(GroupSlice slice) {
        merge(find(slice.keys(), slice.count()), slice.state(), true);
    }

    /** Returns the groups from one up to another, but those left out, in slices of at most a zone. */
    Iterator<GroupSlice> slices(int from, int to, IntPredicate leftOut) {
        int step = (int) Math.max(1, Math.min(ZONE_ROWS, SLICE_TEXT_BYTES / Math.max(1, keys.textBytesPerKey())));
        return IntStream.iterate(from, first -> first < to, first -> first + step)
                .mapToObj(first -> {
                    int[] groups = new int[Math.min(step, to - first)];
                    int count = 0;
                    for (int group = first; group < first + groups.length; group++) {
                        groups[count] = group;
                        count += leftOut.test(group) ? 0 : 1;
                    }
                    return new GroupSlice(this, groups, count);
                })
                .iterator();
    }

    Iterator<GroupSlice> slices() {
        return slices(0, size(), group -> false);
    }

    long sizeInBytes() {
        long bytes = keys.sizeInBytes() + rows.sizeInBytes() + (long) Long.BYTES * capacity * tallies.size();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.sizeInBytes();
        }
        return bytes;
    }
}
