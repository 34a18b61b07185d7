package io.staffa.reader.internal.aggregate;

import static io.staffa.format.internal.Zones.ZONE_ROWS;
import static java.util.Objects.requireNonNull;

import io.staffa.format.ColumnVector;
import io.staffa.format.internal.file.ColumnCursor;
import io.staffa.format.internal.stats.Level;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.Selection;
import io.staffa.format.internal.stream.ValueList;
import io.staffa.format.internal.value.Widening;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Scanner;
import io.staffa.reader.internal.source.StoredSplit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds one thread's share of a scan to a table of groups. Wherever a split, blocklet or zone lies in one group, it is
 * added from metadata as far as that goes. Deleted rows cost only their own zones.
 */
final class GroupFiller {
    /** With more of a blocklet's rows deleted than this share, taking them away from its sums saves little. */
    private static final int ROWS_PER_REMOVED_ROW = 64;

    /** For fewer rows of a zone, its statistics cost more than they could save. */
    private static final int FEWEST_WORTH_STATISTICS = 64;

    private final Grouping grouping;
    private final boolean keepsRowOrder;
    private final @Nullable ScanKeys keys;
    private final int[] groups;
    private GroupTable table;

    /** The aggregates that the blocklet's metadata did not answer. */
    private final BitSet open = new BitSet();

    /** The group of every row of the blocklet, or -1. */
    private int wholeGroup = -1;

    private boolean rowsAreCounted;

    /** With {@code keepsRowOrder}, groups are numbered in the order of their first rows. */
    GroupFiller(GroupTable table, boolean keepsRowOrder) {
        this.grouping = table.grouping;
        this.table = table;
        this.keepsRowOrder = keepsRowOrder;
        this.keys = grouping.keys().length == 0 ? null : new ScanKeys(grouping.keys());
        this.groups = new int[keys == null ? 1 : ZONE_ROWS];
    }

    GroupTable table() {
        return table;
    }

    void endBlocklet() {
        wholeGroup = -1;
    }

    /** Returns whether the table may be replaced now, as nothing here refers to one of its groups. */
    boolean canMove() {
        return wholeGroup < 0;
    }

    void moveTo(GroupTable other) {
        table = other;
        requireNonNull(keys).reset();
    }

    /** Adds a split from its source's bounds, if they are enough, and returns whether they were. */
    boolean addUnopened(Execution execution, int position) {
        StoredSplit split = execution.source().split(position);
        boolean matches = execution.matchesAllOf(position);
        long rows = matches ? split.fileTotals().rows() - split.deleted().count() : -1;
        if (rows == 0) {
            return true;
        }
        int group = matches || (keys == null && !grouping.countsRows())
                ? constantGroup(execution.source()::bounds, position)
                : -1;
        List<Runnable> additions = new ArrayList<>();
        for (int i = 0; group >= 0 && i < grouping.aggregates().size(); i++) {
            int column = grouping.aggregates().get(i).column();
            Statistics bounds = column < 0 ? null : execution.source().bounds(column);
            Accumulator accumulator = table.accumulators.get(i);
            if (bounds != null) {
                Accumulator.Summary summary = new Accumulator.Summary(
                        bounds, null, position, rows, matches && split.deleted().count() == 0);
                if (!accumulator.knows(group, summary)) {
                    return false;
                }
                additions.add(() -> accumulator.addSummary(group, summary));
            } else if (column >= 0) {
                return false;
            }
        }
        if (group >= 0) {
            additions.forEach(Runnable::run);
            table.rows.add(group, Math.max(0, rows));
        }
        return group >= 0;
    }

    /** Adds what metadata tells of the scanner's blocklet, and returns whether that was all. */
    boolean startBlocklet(Scanner scanner) {
        boolean matches = scanner.matchesWholeBlocklet();
        int deleted = scanner.deletedInBlocklet();
        int rows = matches ? scanner.blockletEntry().rows() - deleted : -1;
        wholeGroup = -1;
        if (rows == 0 || (matches && deleted == 0 && addDictionary(scanner))) {
            return true;
        }
        if (keys != null) {
            keys.reset();
        }
        wholeGroup = matches || keys == null ? constantGroup(scanner.blockletLevel(), scanner.blocklet()) : -1;
        rowsAreCounted = !grouping.countsRows() || (matches && wholeGroup >= 0);
        if (grouping.countsRows() && rowsAreCounted) {
            table.rows.add(wholeGroup, rows);
        }
        open.clear();
        BitSet overcounted = new BitSet();
        for (int i = 0; i < grouping.aggregates().size(); i++) {
            int column = grouping.aggregates().get(i).column();
            if (column < 0) {
                continue;
            }
            Accumulator accumulator = table.accumulators.get(i);
            if (wholeGroup < 0 || !(matches || accumulator.usesBounds())) {
                open.set(i);
            } else if (!addIfKnown(
                    accumulator, wholeGroup, summaryOf(scanner, column, rows, matches && deleted == 0))) {
                Accumulator.Summary withDeleted = summaryOf(scanner, column, rows + deleted, true);
                boolean removes = matches
                        && deleted > 0
                        && deleted <= rows / ROWS_PER_REMOVED_ROW
                        && accumulator.canRemove(withDeleted, deleted);
                (removes && addIfKnown(accumulator, wholeGroup, withDeleted) ? overcounted : open).set(i);
            }
        }
        if (!overcounted.isEmpty()) {
            scanner.forEachDeletedMatches(() -> overcounted.stream()
                    .forEach(i -> table.accumulators
                            .get(i)
                            .removeAll(
                                    wholeGroup,
                                    scanner.read(grouping.aggregates().get(i).column()))));
        }
        return wholeGroup >= 0 && rowsAreCounted && open.isEmpty();
    }

    private static Accumulator.Summary summaryOf(Scanner scanner, int column, int rows, boolean whole) {
        return new Accumulator.Summary(
                scanner.blockletLevel().require(column), scanner.blockletSums(column), scanner.blocklet(), rows, whole);
    }

    private static boolean addIfKnown(Accumulator accumulator, int group, Accumulator.Summary summary) {
        boolean known = accumulator.knows(group, summary);
        if (known) {
            accumulator.addSummary(group, summary);
        }
        return known;
    }

    /** Where only the distinct values of one column matter, a dictionary holds exactly those that occur. */
    private boolean addDictionary(Scanner scanner) {
        if (grouping.keys().length != 1
                || grouping.countsRows()
                || !grouping.aggregates().isEmpty()
                || keepsRowOrder) {
            return false;
        }
        ColumnCursor cursor = scanner.cursor(grouping.keys()[0]);
        ValueList dictionary = cursor == null ? null : cursor.chunk().dictionary();
        if (cursor == null || dictionary == null) {
            return false;
        }
        List<ColumnVector> values = List.of(dictionary.all(cursor.dictionaryReader()));
        int[] positions = new int[ZONE_ROWS];
        for (int from = 0; from < dictionary.size(); from += ZONE_ROWS) {
            int first = from;
            Arrays.setAll(positions, i -> first + i);
            table.find(values, positions, Math.min(ZONE_ROWS, dictionary.size() - from), groups);
        }
        if (scanner.blockletLevel().require(grouping.keys()[0]).nullCount(scanner.blocklet()) > 0) {
            table.find(List.of(Widening.nulls(grouping.keyTypes().get(0), 1)), Selection.EVERY_ROW, 1, groups);
        }
        return true;
    }

    /** Adds the scanner's selected rows. */
    void addZone(Scanner scanner) {
        Selection selection = scanner.selection();
        int count = selection.count();
        boolean usesStatistics = selection.isAll() || count >= FEWEST_WORTH_STATISTICS;
        int group = wholeGroup;
        if (group < 0) {
            group = usesStatistics ? constantGroup(scanner.zoneLevel(), selection.zone()) : -1;
            group = group >= 0 ? group : readGroups(scanner, count);
        }
        if (!rowsAreCounted) {
            countRows(group, count);
        }
        for (int i = open.nextSetBit(0); i >= 0; i = open.nextSetBit(i + 1)) {
            int column = grouping.aggregates().get(i).column();
            Accumulator accumulator = table.accumulators.get(i);
            if (group < 0) {
                accumulator.addEach(groups, scanner.read(column));
            } else if (!(usesStatistics
                    && accumulator.usesBounds()
                    && addIfKnown(
                            accumulator,
                            group,
                            new Accumulator.Summary(
                                    scanner.zoneLevel().require(column),
                                    null,
                                    selection.zone(),
                                    count,
                                    selection.isAll())))) {
                accumulator.addAll(group, scanner.read(column));
            }
        }
    }

    /** Returns the one group of a whole unit that has rows, going by its statistics, or -1 if it may have several. */
    private int constantGroup(Level level, int unit) {
        if (keys == null) {
            return 0;
        }
        for (int column : grouping.keys()) {
            Statistics statistics = level.of(column);
            if (statistics == null || !statistics.isConstant(unit)) {
                return -1;
            }
        }
        table.find(
                Arrays.stream(grouping.keys())
                        .mapToObj(column -> level.require(column).mins())
                        .toList(),
                new int[] {unit},
                1,
                groups);
        return groups[0];
    }

    /** Finds each selected row's group, and returns it if they are one run, or else -1. */
    private int readGroups(Scanner scanner, int count) {
        requireNonNull(keys).find(scanner, table, groups);
        for (int row = 1; row < count; row++) {
            if (groups[row] != groups[0]) {
                return -1;
            }
        }
        return groups[0];
    }

    private void countRows(int group, int count) {
        long[] rows = table.rows.counts();
        if (group >= 0) {
            rows[group] += count;
            return;
        }
        for (int row = 0; row < count; row++) {
            rows[groups[row]]++;
        }
    }
}
