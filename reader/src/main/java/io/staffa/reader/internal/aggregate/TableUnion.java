package io.staffa.reader.internal.aggregate;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.internal.stream.Selection;
import io.staffa.reader.internal.scan.Helpers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/**
 * Makes one set of groups of several threads' tables. A group of a large table is looked up in those before it, on
 * every thread, and merged only if it is there. So keys that are mostly distinct are never copied or added again.
 */
final class TableUnion {
    private static final int MOST_GROUPS_COPIED = 1 << 14;

    /** A whole number of words of the marks, so that no two threads share one. */
    private static final int GROUPS_PER_STEP = 1 << 14;

    private final List<GroupTable> tables = new ArrayList<>();

    /** By table, a bit for each group that has been merged into an earlier table's. */
    private final List<long[]> merged = new ArrayList<>();

    TableUnion(List<GroupTable> parts) {
        List<GroupTable> largestFirst = parts.stream()
                .sorted(Comparator.comparingInt(table -> -table.size()))
                .toList();
        for (GroupTable table : largestFirst) {
            if (tables.isEmpty() || table.size() > MOST_GROUPS_COPIED) {
                tables.add(table);
            } else {
                table.slices().forEachRemaining(tables.get(0)::add);
            }
        }
        if (tables.stream().anyMatch(table -> table.keys.hasNullNumbers())) {
            tables.forEach(table -> table.keys.allowNullNumbers());
        }
        for (GroupTable table : tables) {
            long[] marks = new long[merged.isEmpty() ? 0 : table.size() / Long.SIZE + 1];
            List<GroupTable> earlier = tables.subList(0, merged.size());
            merged.add(marks);
            if (!earlier.isEmpty()) {
                var unused = Helpers.map(table.size() / GROUPS_PER_STEP + 1, parts.size(), step -> {
                    int from = step * GROUPS_PER_STEP;
                    earlier.forEach(other ->
                            mergeKnown(table, from, Math.min(table.size(), from + GROUPS_PER_STEP), marks, other));
                    return step;
                });
            }
        }
    }

    private static void mergeKnown(GroupTable table, int from, int to, long[] marks, GroupTable into) {
        GroupKeys.Finder finder = into.keys.new Finder(false);
        int[] found = new int[ZONE_ROWS];
        int[] positions = new int[ZONE_ROWS];
        table.slices(from, to, group -> isMarked(marks, group)).forEachRemaining(slice -> {
            finder.find(slice.keys(), Selection.EVERY_ROW, slice.count(), found);
            int count = 0;
            for (int i = 0; i < slice.count(); i++) {
                positions[count] = i;
                found[count] = found[i];
                count += ~found[i] >>> 31;
            }
            GroupSlice known = slice.pick(positions, count);
            for (int group : known.groups()) {
                marks[group / Long.SIZE] |= 1L << group;
            }
            // One lock for all, as even reading a state may settle it.
            synchronized (marks) {
                into.merge(found, known.state(), true);
            }
        });
    }

    private static boolean isMarked(long[] marks, int group) {
        return marks.length > 0 && (marks[group / Long.SIZE] >>> group & 1) != 0;
    }

    void drainTo(Consumer<GroupSlice> target) {
        for (int i = 0; i < tables.size(); i++) {
            long[] marks = merged.get(i);
            tables.get(i)
                    .slices(0, tables.get(i).size(), group -> isMarked(marks, group))
                    .forEachRemaining(target);
        }
    }
}
