package io.staffa.reader.internal.scan;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import io.staffa.format.internal.file.ColumnCursor;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Conditions;
import io.staffa.format.internal.filter.RowFilter;
import io.staffa.format.internal.key.BoundaryKeys;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.reader.ScanStats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * Steps through the blocklets and zones that may match. Each level passes on only the part of the filter that it
 * could not settle, so rows are tested against the least. Not thread-safe.
 */
public final class Scanner {
    private final Workspace workspace;
    private final StaffaFile file;
    private final Counters counters = new Counters();
    private final RowFilter rowFilter;
    private final IndexPlanner indexes;
    private final ScanPlan plan;
    private int blocklet;

    private Condition blockletResidual = Conditions.FALSE;
    private boolean zonesPlanned;
    /** What is left to test in each zone from {@code firstZone}; FALSE if it is skipped. */
    private Condition[] zoneResiduals = {};

    private int firstZone;
    private int endZone;
    private int zone;
    private int lastZoneAhead;
    private boolean zoneCounted;
    private boolean blockletCounted;

    public Scanner(Workspace workspace, ScanPlan plan) {
        this.workspace = workspace;
        this.file = workspace.file();
        this.plan = plan;
        this.rowFilter = new RowFilter(workspace, plan.nodes);
        this.indexes = new IndexPlanner(workspace, plan.choice);
        this.blocklet = plan.firstBlocklet() - 1;
    }

    public Workspace workspace() {
        return workspace;
    }

    /** Moves to a blocklet, and returns false if the key or its bounds rule it out. */
    public boolean open(int otherBlocklet) {
        blocklet = otherBlocklet;
        blockletResidual = Conditions.FALSE;
        if (blocklet < plan.firstBlocklet() || blocklet >= plan.endBlocklet()) {
            return false;
        }
        blockletResidual = plan.condition.residual(column -> file.column(column).statistics(), blocklet);
        if (blockletResidual.isFalse()) {
            counters.skip(Level.BLOCKLET_BOUNDS, 1, file.blocklet(blocklet).zones());
            return false;
        }
        workspace.moveTo(blocklet);
        zonesPlanned = false;
        blockletCounted = false;
        return true;
    }

    /** Moves to the next blocklet that is not ruled out. */
    public boolean nextBlocklet() {
        while (blocklet + 1 < plan.endBlocklet()) {
            if (open(blocklet + 1)) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether every row of the blocklet matches. */
    public boolean matchesWholeBlocklet() {
        return blockletResidual.isTrue();
    }

    /** Moves to the blocklet's next zone that no index rules out. */
    public boolean nextZone() {
        if (!zonesPlanned) {
            planZones();
        }
        do {
            zone++;
        } while (zone < endZone && residualOf(zone).isFalse());
        if (zone >= endZone) {
            return false;
        }
        for (lastZoneAhead = Math.max(zone, lastZoneAhead);
                lastZoneAhead + 1 < endZone && !residualOf(lastZoneAhead + 1).isFalse(); ) {
            lastZoneAhead++;
        }
        zoneCounted = false;
        workspace.selectZone(zone, lastZoneAhead);
        return true;
    }

    /** Moves to one zone of the blocklet, out of turn, and returns false if an index rules it out. */
    public boolean moveToZone(int otherZone) {
        if (!zonesPlanned) {
            planZones();
        }
        if (otherZone < firstZone
                || otherZone >= endZone
                || residualOf(otherZone).isFalse()) {
            return false;
        }
        zone = otherZone;
        zoneCounted = false;
        workspace.selectZone(zone, zone);
        return true;
    }

    /** Narrows the workspace's selection to the zone's matching rows, and returns whether there are any. */
    public boolean selectMatches() {
        Condition residual = residualOf(zone);
        if (!residual.isTrue()) {
            indexes.narrow(workspace.selection());
            if (rowFilter.apply(residual, indexes.settled())) {
                countZone();
            }
        }
        return workspace.selection().count() > 0;
    }

    /** Moves to the next zone that has matching rows, in any blocklet, and selects them. */
    public boolean nextMatches() {
        do {
            while (!blockletResidual.isFalse() && nextZone()) {
                if (selectMatches()) {
                    return true;
                }
            }
        } while (nextBlocklet());
        return false;
    }

    /** Returns the selected rows of some columns. */
    public Batch read(Projection projection) {
        countZone();
        return workspace.read(projection.schema(), projection.columns());
    }

    /** Returns a column's cursor, in order to read the selected rows. */
    public ColumnCursor cursor(int column) {
        countZone();
        return workspace.cursor(column);
    }

    public Statistics zoneStatistics(int column) {
        return workspace.cursor(column).chunk().zoneStatistics(workspace.decoder());
    }

    /** Returns the number in the file of the zone's first row. */
    public long zoneFirstRow() {
        return file.blocklet(blocklet).firstRow() + (long) zone * ZONE_ROWS;
    }

    /** Records that whole zones were answered from statistics. */
    public void countFromMetadata(long zones) {
        counters.zonesFromMetadata += zones;
    }

    /** Records that the current zone was answered from statistics, unless something in it was decoded. */
    public void countZoneFromMetadata() {
        countFromMetadata(zoneCounted ? 0 : 1);
    }

    /** Records that the blocklet's bounds show that an ordered query cannot want it. */
    public void countOutrankedBlocklet() {
        counters.skip(Level.BLOCKLET_BOUNDS, 1, file.blocklet(blocklet).zones());
    }

    public void countOutrankedZone() {
        counters.skip(Level.ZONE_BOUNDS, 0, 1);
    }

    public ScanStats stats(long rowsReturned) {
        List<String> notes = new ArrayList<>(indexes.notes());
        List<Condition> sampled = plan.condition.conjuncts().stream()
                .filter(term -> !term.isFalse() && !Double.isNaN(rowFilter.passRate(term)))
                .sorted(Comparator.comparingDouble(rowFilter::rank))
                .toList();
        if (sampled.size() > 1) {
            notes.add("Filters ran in order of sampled selectivity: "
                    + sampled.stream()
                            .map(term -> String.format(
                                    Locale.ROOT,
                                    "%s (passes %.1f%%)",
                                    Notes.columnsOf(term, file.schema()),
                                    100 * rowFilter.passRate(term)))
                            .collect(Collectors.joining(", ")));
        }
        return new ScanStats(
                file.blockletCount(),
                counters.blockletsRead,
                file.zoneCount(),
                counters.zonesRead,
                counters.zonesFromMetadata,
                rowsReturned,
                counters.skipsWith(plan.counters),
                notes);
    }

    private void planZones() {
        zonesPlanned = true;
        int zones = file.blocklet(blocklet).zones();
        firstZone = 0;
        endZone = zones;
        KeyRange keyRange = plan.keyRange;
        if (keyRange != null && zones > 1 && !blockletResidual.isTrue()) {
            BoundaryKeys keys = file.zoneKeys(blocklet);
            firstZone = Math.max(0, keys.countBelow(keyRange) - 1);
            endZone = Math.max(firstZone, Math.min(zones, keys.countNotAbove(keyRange)));
            counters.skip(Level.KEY, 0, (long) zones - endZone + firstZone);
        }
        zone = firstZone - 1;
        lastZoneAhead = zone;
        zoneResiduals = new Condition[endZone - firstZone];
        IntFunction<Statistics> zoneBounds = this::zoneStatistics;
        int candidates = 0;
        for (int i = 0; i < zoneResiduals.length; i++) {
            zoneResiduals[i] = blockletResidual.residual(zoneBounds, firstZone + i);
            candidates += zoneResiduals[i].isFalse() ? 0 : 1;
        }
        counters.skip(Level.ZONE_BOUNDS, candidates == 0 ? 1 : 0, (long) zoneResiduals.length - candidates);
        int ruledOut = indexes.plan(blockletResidual, zoneResiduals, firstZone);
        counters.skip(Level.INVERTED, ruledOut > 0 && ruledOut == candidates ? 1 : 0, ruledOut);
    }

    private Condition residualOf(int anyZone) {
        return zoneResiduals[anyZone - firstZone];
    }

    private void countZone() {
        counters.zonesRead += zoneCounted ? 0 : 1;
        counters.blockletsRead += blockletCounted ? 0 : 1;
        zoneCounted = true;
        blockletCounted = true;
    }
}
