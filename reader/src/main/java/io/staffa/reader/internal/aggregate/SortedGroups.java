package io.staffa.reader.internal.aggregate;

import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Scanner;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The groups of rows that come sorted by their key. Each blocklet is grouped alone, and only its first and last group
 * can go on in another, so groups are handed on as the scan goes, in the rows' order.
 */
final class SortedGroups {
    private final Grouping grouping;
    private final Supplier<@Nullable GroupTable> blocklets;
    private final Deque<Iterator<GroupSlice>> ready = new ArrayDeque<>();

    /** Holds the last group so far, if any. */
    private GroupTable unfinished;

    SortedGroups(Execution execution, Grouping grouping) {
        this.grouping = grouping;
        this.unfinished = new GroupTable(grouping);
        this.blocklets = execution.inOrder(this::groupsOf);
    }

    private @Nullable GroupTable groupsOf(Scanner scanner) {
        GroupFiller filler = new GroupFiller(new GroupTable(grouping), true);
        if (filler.startBlocklet(scanner)) {
            scanner.countBlockletFromMetadata();
        } else {
            while (scanner.nextMatchesInBlocklet()) {
                filler.addZone(scanner);
                scanner.countZoneFromMetadata();
            }
        }
        return filler.table().size() == 0 ? null : filler.table();
    }

    /** Returns the next groups, or null at the end. */
    @Nullable
    GroupSlice next() {
        while (ready.isEmpty() || !ready.element().hasNext()) {
            if (ready.poll() == null && !addBlocklet()) {
                return null;
            }
        }
        return ready.element().next();
    }

    private boolean addBlocklet() {
        GroupTable table = blocklets.get();
        GroupTable before = unfinished;
        unfinished = new GroupTable(grouping);
        if (table == null) {
            ready.add(before.slices());
            return before.size() > 0;
        }
        before.add(new GroupSlice(table, new int[] {0}, 1));
        int last = table.size() - 1;
        if (last == 0) {
            ready.add(before.slices(0, before.size() - 1, group -> false));
            unfinished.add(new GroupSlice(before, new int[] {before.size() - 1}, 1));
        } else {
            ready.add(before.slices());
            ready.add(table.slices(1, last, group -> false));
            unfinished.add(new GroupSlice(table, new int[] {last}, 1));
        }
        return true;
    }
}
