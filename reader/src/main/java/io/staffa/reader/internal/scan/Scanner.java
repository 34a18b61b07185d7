package io.staffa.reader.internal.scan;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import io.staffa.format.internal.encoding.Masks;
import io.staffa.format.internal.file.ColumnCursor;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Conditions;
import io.staffa.format.internal.filter.RowFilter;
import io.staffa.format.internal.index.RowSet;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.Selection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the blocklets and zones that may match. Each level passes on only the part of the filter that it
 * could not settle, so rows are tested against the least. Not thread-safe.
 */
public final class Scanner {
    private final Workspace workspace;
    private final StaffaFile file;
    private final ScanPlan plan;
    private final RowFilter rowFilter;
    private Counters counters = new Counters();

    private int blocklet;
    private Condition blockletResidual = Conditions.FALSE;
    private @Nullable RowSet indexedRows;
    private @Nullable ZonePlan zones;
    private boolean blockletCounted;

    private int zone;
    private int lastZoneAhead;
    private boolean zoneCounted;

    Scanner(Workspace workspace, ScanPlan plan) {
        this.workspace = workspace;
        this.file = workspace.file();
        this.plan = plan;
        this.rowFilter = new RowFilter(workspace, plan.nodes);
        this.blocklet = plan.firstBlocklet - 1;
    }

    public Workspace workspace() {
        return workspace;
    }

    /** Moves to a blocklet, and returns false if the key, its bounds or a file-wide index rule it out. */
    public boolean open(int otherBlocklet) {
        blocklet = otherBlocklet;
        blockletResidual = Conditions.FALSE;
        if (blocklet < plan.firstBlocklet || blocklet >= plan.endBlocklet) {
            return false;
        }
        Footer.Blocklet entry = file.blocklet(blocklet);
        Condition residual =
                plan.condition.residual(column -> file.column(column).statistics(), blocklet);
        if (residual.isFalse()) {
            skipBlocklet(Counters.BLOCKLET_BOUNDS);
            return false;
        }
        indexedRows = null;
        if (plan.rows != null && !residual.isTrue()) {
            indexedRows = plan.rows.slice(entry.firstRow(), entry.rows());
            if (indexedRows == null) {
                skipBlocklet(plan.rowsLevel);
                return false;
            }
        }
        blockletResidual = residual;
        workspace.moveTo(blocklet);
        zones = null;
        blockletCounted = false;
        return true;
    }

    /** Moves to the next blocklet that is not ruled out. */
    public boolean nextBlocklet() {
        while (blocklet + 1 < plan.endBlocklet) {
            if (open(blocklet + 1)) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether every row of the blocklet matches. */
    public boolean matchesWholeBlocklet() {
        Footer.Blocklet entry = file.blocklet(blocklet);
        return blockletResidual.isTrue()
                && plan.range.deleted().firstFrom(entry.firstRow()) >= entry.firstRow() + entry.rows();
    }

    /** Moves to the blocklet's next zone that no index rules out. */
    public boolean nextZone() {
        ZonePlan planned = zones();
        do {
            zone++;
        } while (zone < planned.endZone && planned.residual(zone).isFalse());
        if (zone >= planned.endZone) {
            return false;
        }
        lastZoneAhead = Math.max(zone, lastZoneAhead);
        while (!planned.residual(lastZoneAhead + 1).isFalse()) {
            lastZoneAhead++;
        }
        zoneCounted = false;
        workspace.selectZone(zone, lastZoneAhead);
        return true;
    }

    /** Moves to one zone of the blocklet, out of turn, and returns false if an index rules it out. */
    public boolean moveToZone(int otherZone) {
        if (zones().residual(otherZone).isFalse()) {
            return false;
        }
        zone = otherZone;
        zoneCounted = false;
        workspace.selectZone(zone, zone);
        return true;
    }

    /** Narrows the workspace's selection to the zone's matching rows, and returns whether there are any. */
    public boolean selectMatches() {
        ZonePlan planned = zones();
        Selection selection = workspace.selection();
        Condition residual = planned.residual(zone);
        if (!residual.isTrue()) {
            if (planned.rows != null) {
                selection.narrowTo(planned.rows.rowsOf(zone, selection.buffer()));
            }
            if (rowFilter.apply(residual, planned.settled)) {
                countZone();
            }
        }
        dropDeleted(selection);
        return selection.count() > 0;
    }

    private void dropDeleted(Selection selection) {
        DeletedRows deleted = plan.range.deleted();
        long first = zoneFirstRow();
        long next = deleted.firstFrom(first);
        if (next >= first + ZONE_ROWS || selection.count() == 0) {
            return;
        }
        int[] rows = selection.rows();
        int[] mask = workspace.mask();
        for (int i = 0; i < selection.count(); i++) {
            long row = first + rows[i];
            next = next < row ? deleted.firstFrom(row) : next;
            mask[i] = next == row ? Masks.REJECTED : 0;
        }
        selection.keep(mask);
    }

    /** Moves to the blocklet's next zone that has matching rows, and selects them. */
    public boolean nextMatchesInBlocklet() {
        while (!blockletResidual.isFalse() && nextZone()) {
            if (selectMatches()) {
                return true;
            }
        }
        return false;
    }

    /** Moves to the next zone that has matching rows, in any blocklet, and selects them. */
    public boolean nextMatches() {
        while (!nextMatchesInBlocklet()) {
            if (!nextBlocklet()) {
                return false;
            }
        }
        return true;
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

    public void countBlockletFromMetadata() {
        counters.zonesFromMetadata += file.blocklet(blocklet).zones();
    }

    /** Records that the zone was answered from metadata, unless something in it was decoded. */
    public void countZoneFromMetadata() {
        counters.zonesFromMetadata += zoneCounted ? 0 : 1;
    }

    /** Records that the blocklet's bounds show that an ordered query cannot want it. */
    public void countOutrankedBlocklet() {
        skipBlocklet(Counters.BLOCKLET_BOUNDS);
    }

    public void countOutrankedZone() {
        counters.skip(Counters.ZONE_BOUNDS, 0, 1);
    }

    /** Returns the counts since the last call. */
    Counters takeCounters() {
        Counters taken = counters;
        counters = new Counters();
        return taken;
    }

    /** Returns the order in which conjuncts were last run, in words, if more than one was sampled. */
    Optional<String> filterOrder() {
        List<String> terms = plan.condition.conjuncts().stream()
                .filter(term -> !term.isFalse() && !Double.isNaN(rowFilter.passRate(term)))
                .sorted(Comparator.comparingDouble(rowFilter::rank))
                .map(term -> String.format(
                        Locale.ROOT,
                        "%s (passes %.1f%%)",
                        term.columns().stream()
                                .map(column -> file.schema().field(column).name())
                                .collect(Collectors.joining("/")),
                        100 * rowFilter.passRate(term)))
                .toList();
        return terms.size() < 2
                ? Optional.empty()
                : Optional.of("Filters ran in order of sampled selectivity: " + String.join(", ", terms));
    }

    private void skipBlocklet(String level) {
        counters.skip(level, 1, file.blocklet(blocklet).zones());
        if (plan.trace != null) {
            plan.trace.skip(level, blocklet, any -> true);
        }
    }

    private ZonePlan zones() {
        if (zones == null) {
            zones = new ZonePlan(workspace, plan, blockletResidual, indexedRows, counters);
            zone = zones.firstZone - 1;
            lastZoneAhead = zone;
        }
        return zones;
    }

    /** Records that something in the zone is decoded. */
    public void countZone() {
        counters.zonesRead += zoneCounted ? 0 : 1;
        counters.blockletsRead += blockletCounted ? 0 : 1;
        zoneCounted = true;
        blockletCounted = true;
    }
}
