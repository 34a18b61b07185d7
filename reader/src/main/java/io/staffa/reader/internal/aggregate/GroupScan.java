package io.staffa.reader.internal.aggregate;

import io.staffa.format.StaffaException;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Scanner;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Fills the tables of some groupings in one scan. Each blocklet is added up alone and merged in file order, so a sum
 * of floats is the same under every plan and on any number of threads.
 */
final class GroupScan {
    private static final long MOST_BYTES = 1L << 33;

    private GroupScan() {}

    /** Returns a table for each grouping, from which a result of {@code levels} levels of groups is to be made. */
    static List<GroupTable> run(Execution execution, List<Grouping> groupings, int levels, long memoryBudget) {
        List<GroupTable> totals = groupings.stream()
                .map(grouping -> GroupTable.unbounded(grouping.keys().size(), grouping.aggregates()))
                .toList();
        List<GlobalKeys> keys = groupings.stream()
                .flatMap(grouping -> grouping.keys().stream())
                .distinct()
                .toList();
        if (!keys.isEmpty()) {
            execution.limitThreads(memoryBudget);
        }
        Supplier<@Nullable List<BlockletGroups>> blocklets =
                execution.perBlocklet(scanner -> addBlocklet(scanner, groupings));
        for (List<BlockletGroups> partials = blocklets.get(); partials != null; partials = blocklets.get()) {
            for (int i = 0; i < totals.size(); i++) {
                partials.get(i).mergeInto(totals.get(i));
            }
            // Each level of the result takes about as much again as the tables do.
            long bytes = totals.stream().mapToLong(GroupTable::sizeInBytes).sum()
                    + keys.stream().mapToLong(key -> key.seen.sizeInBytes()).sum();
            if (!keys.isEmpty() && (1L + levels) * bytes > Math.min(memoryBudget, MOST_BYTES)) {
                throw new StaffaException("There are too many groups or distinct values for the memory budget of "
                        + Math.min(memoryBudget, MOST_BYTES) + " bytes: "
                        + totals.stream().mapToInt(GroupTable::size).max().orElse(0)
                        + " so far. Filter more, group by fewer columns, or allow more memory");
            }
        }
        return totals;
    }

    private static List<BlockletGroups> addBlocklet(Scanner scanner, List<Grouping> groupings) {
        List<BlockletGroups> all = groupings.stream()
                .map(grouping -> new BlockletGroups(grouping, scanner))
                .toList();
        List<BlockletGroups> open =
                all.stream().filter(groups -> !groups.isComplete()).toList();
        if (open.isEmpty()) {
            scanner.countBlockletFromMetadata();
        }
        while (!open.isEmpty() && scanner.nextMatchesInBlocklet()) {
            for (BlockletGroups groups : open) {
                groups.addZone(scanner);
            }
            scanner.countZoneFromMetadata();
        }
        all.forEach(groups -> groups.finish(scanner.workspace()));
        return all;
    }
}
