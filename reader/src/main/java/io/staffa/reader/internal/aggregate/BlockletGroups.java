package io.staffa.reader.internal.aggregate;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.Selection;
import io.staffa.reader.internal.scan.Scanner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One grouping's table for one blocklet. Wherever a whole blocklet or zone matches and lies in one group, it is added
 * from metadata as far as that goes.
 */
final class BlockletGroups {
    private final Grouping grouping;
    private final List<LocalKeys> keys;
    private final GroupTable table;
    private final int[][] ids;
    private final int[] groups;
    /** The aggregates that the blocklet's metadata did not answer. */
    private final List<Integer> open = new ArrayList<>();
    /** The group of every row, if the blocklet's metadata has counted them; otherwise -1. */
    private int wholeGroup = -1;

    private boolean complete;

    BlockletGroups(Grouping grouping, Scanner scanner) {
        this.grouping = grouping;
        this.keys = grouping.keys().stream()
                .map(global -> new LocalKeys(scanner.workspace(), global))
                .toList();
        this.table = new GroupTable(keys.stream().mapToInt(LocalKeys::idCount).toArray(), grouping.aggregates());
        this.ids = new int[keys.size()][ZONE_ROWS];
        this.groups = new int[keys.isEmpty() ? 1 : ZONE_ROWS];
        if (scanner.matchesWholeBlocklet()) {
            addBlocklet(scanner.workspace());
        } else {
            IntStream.range(0, grouping.aggregates().size()).forEach(open::add);
        }
    }

    /** Returns whether the blocklet's metadata was enough. */
    boolean isComplete() {
        return complete;
    }

    /** Adds the scanner's selected rows. */
    void addZone(Scanner scanner) {
        Selection selection = scanner.workspace().selection();
        int count = selection.count();
        int group = wholeGroup;
        if (group < 0) {
            group = selection.isAll() || keys.isEmpty()
                    ? constantGroup(scanner::zoneStatistics, selection.zone(), scanner.workspace())
                    : -1;
            group = group >= 0 ? group : readGroups(scanner, count);
            countRows(group, count);
        }
        for (int i : open) {
            int column = grouping.aggregates().get(i).column();
            Accumulator accumulator = table.accumulators.get(i);
            if (column < 0) {
                continue;
            }
            if (group < 0) {
                accumulator.addEach(groups, scanner.cursor(column).read());
            } else if (!selection.isAll()
                    || accumulator instanceof Totals
                    || !accumulator.addSummary(
                            group, new Accumulator.Summary(scanner.zoneStatistics(column), null, selection.zone()))) {
                accumulator.addAll(group, scanner.cursor(column).read());
            }
        }
    }

    void finish(Workspace workspace) {
        if (table.size() > 0) {
            keys.forEach(key -> key.finish(workspace));
        }
    }

    /** Adds the groups to the file's table. This needs no workspace, and is for one thread at a time. */
    void mergeInto(GroupTable total) {
        int[][] globalIds = new int[keys.size()][table.size()];
        for (int column = 0; column < keys.size(); column++) {
            LocalKeys key = keys.get(column);
            int[] localIds = table.tuples.ids(column);
            Arrays.setAll(globalIds[column], group -> key.globalId(localIds[group]));
        }
        total.merge(table, globalIds);
    }

    private void addBlocklet(Workspace workspace) {
        StaffaFile file = workspace.file();
        int blocklet = workspace.blocklet();
        if (!grouping.countsRows() && keys.size() == 1 && keys.get(0).hasDictionary()) {
            // A dictionary holds exactly the values that occur.
            int[] everyValue = IntStream.range(1, keys.get(0).idCount()).toArray();
            table.findGroups(new int[][] {everyValue}, everyValue.length, new int[everyValue.length]);
            complete = true;
            return;
        }
        wholeGroup = constantGroup(column -> file.column(column).statistics(), blocklet, workspace);
        for (int i = 0; i < grouping.aggregates().size(); i++) {
            int column = grouping.aggregates().get(i).column();
            if (wholeGroup < 0
                    || (column >= 0
                            && !table.accumulators
                                    .get(i)
                                    .addSummary(
                                            wholeGroup,
                                            new Accumulator.Summary(
                                                    file.column(column).statistics(),
                                                    file.column(column).sums(),
                                                    blocklet)))) {
                open.add(i);
            }
        }
        if (wholeGroup >= 0) {
            countRows(wholeGroup, file.blocklet(blocklet).rows());
            complete = open.isEmpty();
        }
    }

    /** Returns the one group of a whole unit, going by its statistics, or -1 if it may have several. */
    private int constantGroup(IntFunction<Statistics> level, int unit, Workspace workspace) {
        for (int column = 0; column < keys.size(); column++) {
            LocalKeys key = keys.get(column);
            ids[column][0] = key.constantId(level.apply(key.column()), unit, workspace);
            if (ids[column][0] < 0) {
                return -1;
            }
        }
        table.findGroups(ids, 1, groups);
        return groups[0];
    }

    /** Finds each selected row's group, and returns it if they are one run, or else -1. */
    private int readGroups(Scanner scanner, int count) {
        for (int column = 0; column < keys.size(); column++) {
            keys.get(column).read(scanner, ids[column]);
        }
        table.findGroups(ids, count, groups);
        for (int row = 1; row < count; row++) {
            if (groups[row] != groups[0]) {
                return -1;
            }
        }
        return groups[0];
    }

    private void countRows(int group, int count) {
        long[] rows = table.rows();
        if (group >= 0) {
            rows[group] += count;
            return;
        }
        for (int row = 0; row < count; row++) {
            rows[groups[row]]++;
        }
    }
}
