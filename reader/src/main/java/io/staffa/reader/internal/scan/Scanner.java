package io.staffa.reader.internal.scan;

import static io.staffa.format.internal.Zones.ZONE_ROWS;
import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.internal.file.ColumnCursor;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Conditions;
import io.staffa.format.internal.index.RowSet;
import io.staffa.format.internal.stats.Level;
import io.staffa.format.internal.stats.Sums;
import io.staffa.format.internal.stream.Selection;
import io.staffa.reader.internal.filter.RowFilter;
import io.staffa.reader.internal.source.DeletedRows;
import io.staffa.reader.internal.source.FileShape;
import io.staffa.reader.internal.source.FileView;
import io.staffa.reader.internal.source.Totals;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's steps through the splits, blocklets and zones that may match. Each level passes on only the part of
 * the filter that it could not settle, so rows are tested against the least. It takes columns by their positions in
 * the table, and gives them as the table's longs or bytes, whatever the file stores. Not thread-safe.
 */
public final class Scanner {
    /** A row's id has its number in its file below this bit, and its split's position above. */
    public static final int ROW_BITS = 40;

    private final Execution execution;
    private final int lane;
    private Counters counters = new Counters();
    private @Nullable SplitPlan plan;
    private @Nullable Workspace workspace;
    private @Nullable RowFilter rowFilter;
    private @Nullable RemoteReads remote;
    private Footer.Blocklet entry = new Footer.Blocklet(0, 0, 0, 0, 0);
    private Condition blockletResidual = Conditions.FALSE;
    private @Nullable RowSet indexedRows;
    private @Nullable ZonePlan zones;
    private @Nullable Level zoneLevel;
    private boolean blockletCounted;
    private boolean revisited;
    private @Nullable Projection prefetched;
    private int zone;
    private int lastZoneAhead;
    private boolean zoneCounted;

    Scanner(Execution execution, int lane) {
        this.execution = execution;
        this.lane = lane;
    }

    /** Returns a number below that of the execution's threads, which no other of its scanners has. */
    public int lane() {
        return lane;
    }

    public SplitPlan plan() {
        return requireNonNull(plan);
    }

    public Workspace workspace() {
        return requireNonNull(workspace);
    }

    public Selection selection() {
        return workspace().selection();
    }

    /** Returns whether the split's file lies where calls are dear. */
    public boolean isRemote() {
        return remote != null;
    }

    /** Starts to plan scattered visits that decode some columns. */
    public Wave newWave(int[] columns) {
        return new Wave(execution, columns);
    }

    /** Moves to the split at a position, and opens its file if no scanner has. */
    public SplitPlan enter(int position) {
        SplitPlan left = plan;
        if (left != null && left.position == position) {
            return left;
        }
        execution.checkTime();
        leaveBlocklet();
        SplitPlan entered = execution.splits.acquire(position);
        remote = entered.view.file().source().isRemote()
                ? Objects.requireNonNullElseGet(remote, () -> new RemoteReads(execution))
                : null;
        blockletResidual = Conditions.FALSE;
        if (left != null && workspace != null && left.view.shape() == entered.view.shape()) {
            workspace.moveTo(entered.view.file());
            if (rowFilter != null) {
                rowFilter.moveTo(entered.view);
            }
        } else {
            leave();
            workspace = entered.view.shape().takeWorkspace(entered.view.file());
            rowFilter = null;
        }
        plan = entered;
        prefetched = null;
        if (left != null) {
            execution.splits.release(left);
        }
        return entered;
    }

    /** Gives the workspace back. */
    void leave() {
        leaveBlocklet();
        if (plan != null && workspace != null) {
            plan.view.shape().giveBack(workspace);
            workspace = null;
        }
    }

    private void leaveBlocklet() {
        if (remote != null) {
            remote.leave();
        }
    }

    /** As {@link #enter}, and has the split's indexes asked. Returns false if that has answered it. */
    public boolean prepare(int position) {
        SplitPlan entered = enter(position);
        if (remote != null) {
            remote.reach(entered);
        }
        if (!entered.prepared) {
            execution.prepare(entered, this, counters);
        }
        return !entered.answered;
    }

    /** Moves to an item of a {@link BlockletQueue}, and returns false if the key, its bounds or an index rule it out. */
    public boolean open(long item) {
        int blocklet = (int) item;
        blockletResidual = Conditions.FALSE;
        if (!prepare((int) (item >>> Integer.SIZE))
                || blocklet < plan().firstBlocklet
                || blocklet >= plan().endBlocklet) {
            return false;
        }
        SplitPlan split = plan();
        moveTo(blocklet);
        Condition residual = split.condition.residual(split.view.blocklets(), blocklet);
        if (residual.isFalse()) {
            skipBlocklet(Counters.BLOCKLET_BOUNDS);
            return false;
        }
        indexedRows = null;
        if (split.rows != null && !residual.isTrue()) {
            indexedRows = split.rows.slice(entry.firstRow(), entry.rows());
            if (indexedRows == null) {
                skipBlocklet(split.rowsLevel);
                return false;
            }
        }
        execution.checkTime();
        blockletResidual = residual;
        if (remote != null) {
            remote.enter(split, blocklet);
        }
        return true;
    }

    /** Moves to a blocklet of the split, to read rows that are known, whatever the filter says. */
    public void moveTo(int blocklet) {
        if (blocklet != workspace().blocklet()) {
            leaveBlocklet();
        }
        workspace().moveTo(blocklet);
        entry = plan().view.file().blocklet(blocklet);
        zones = null;
        zoneLevel = null;
        blockletCounted = false;
        revisited = false;
    }

    public int blocklet() {
        return workspace().blocklet();
    }

    public Footer.Blocklet blockletEntry() {
        return entry;
    }

    /** Returns whether every row of the blocklet meets the filter, though some may be deleted. */
    public boolean matchesWholeBlocklet() {
        return blockletResidual.isTrue();
    }

    public int deletedInBlocklet() {
        return plan().split.deleted().countIn(entry.firstRow(), entry.rows());
    }

    /** Moves to the blocklet's next zone that no index rules out. */
    public boolean nextZone() {
        ZonePlan planned = zones();
        do {
            zone++;
        } while (zone < planned.endZone && planned.skips(zone));
        if (zone >= planned.endZone) {
            return false;
        }
        lastZoneAhead = Math.max(zone, lastZoneAhead);
        while (!planned.skips(lastZoneAhead + 1)) {
            lastZoneAhead++;
        }
        zoneCounted = false;
        workspace().selectZone(zone, lastZoneAhead);
        return true;
    }

    /** Returns whether no index rules a zone of the blocklet out. */
    public boolean mayMatch(int otherZone) {
        return !zones().skips(otherZone);
    }

    /** Moves to one zone of the blocklet, out of turn. */
    public void moveToZone(int otherZone) {
        zones();
        zone = otherZone;
        zoneCounted = false;
        workspace().selectZone(zone, zone);
    }

    /** Narrows the selection to the zone's matching rows, and returns whether there are any. */
    public boolean selectMatches() {
        execution.checkTime();
        ZonePlan planned = zones();
        Selection selection = selection();
        Condition residual = planned.residual(zone);
        if (!residual.isTrue()) {
            if (planned.rows != null) {
                selection.narrowTo(planned.rows.rowsOf(zone, selection.buffer()));
            }
            if (rowFilter().apply(residual, planned.settled)) {
                countZone();
            }
        }
        dropDeleted(selection);
        return selection.count() > 0;
    }

    private void dropDeleted(Selection selection) {
        DeletedRows deleted = plan().split.deleted();
        long first = zoneFirstRow();
        int count = selection.count();
        if (count == 0 || deleted.firstFrom(first) >= first + ZONE_ROWS) {
            return;
        }
        int[] rows = selection.rows();
        int[] mask = workspace().mask();
        Arrays.fill(mask, 0, count, 0);
        deleted.reject(first, rows, count, mask);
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

    /** Selects the blocklet's deleted rows that meet the filter, a zone at a time. No zone may have been visited yet. */
    public void forEachDeletedMatches(Runnable action) {
        DeletedRows deleted = plan().split.deleted();
        Condition condition = plan().condition.residual(plan().view.blocklets(), blocklet());
        long end = condition.isFalse() ? 0 : entry.firstRow() + entry.rows();
        for (long row = deleted.firstFrom(entry.firstRow()); row < end; ) {
            zone = (int) (row - entry.firstRow()) / ZONE_ROWS;
            zoneCounted = false;
            Selection selection = workspace().selectZone(zone, zone);
            int count = 0;
            for (; row < zoneFirstRow() + selection.count(); row = deleted.firstFrom(row + 1)) {
                selection.buffer()[count++] = (int) (row - zoneFirstRow());
            }
            selection.narrowTo(count);
            Condition residual = condition.residual(fileZones(), zone);
            if (!residual.isFalse() && rowFilter().apply(residual, new BitSet(0))) {
                countZone();
            }
            if (!residual.isFalse() && selection.count() > 0) {
                action.run();
            }
        }
    }

    /** Returns the selected rows of some columns, in the projection's types. */
    public Batch read(Projection projection) {
        countZone();
        return readUncounted(projection);
    }

    /** As {@link #read(Projection)}, for rows whose zone has been counted as read, or that are fetched. */
    public Batch readUncounted(Projection projection) {
        prefetch(projection);
        if (remote != null) {
            remote.beforeReading(plan(), workspace(), projection);
        }
        ColumnVector[] vectors = new ColumnVector[projection.columns().length];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = plan().view
                    .readAs(
                            workspace(),
                            projection.columns()[i],
                            projection.schema().field(i).type());
        }
        return new Batch(projection.schema(), Arrays.asList(vectors));
    }

    /** Returns the selected values of a flat column. Of a nested one, they only tell where it is NULL. */
    public ColumnVector read(int column) {
        countZone();
        return plan().view.read(workspace(), numberOf(column));
    }

    /** Returns a column's cursor, or null if the file does not store it as the table's longs or bytes. */
    public @Nullable ColumnCursor cursor(int column) {
        return plan().view.cursor(workspace(), numberOf(column));
    }

    /** Loads the metadata of some columns with few reads, once in each split. */
    @SuppressWarnings("ReferenceEquality")
    private void prefetch(Projection projection) {
        if (prefetched == projection) {
            return;
        }
        prefetched = projection;
        FileShape shape = plan().view.shape();
        int[] stored = shape.isTable()
                ? projection.columns()
                : Arrays.stream(projection.columns())
                        .map(shape::storedAt)
                        .filter(position -> position >= 0)
                        .toArray();
        plan().view.file().prefetch(stored, workspace().decoder());
    }

    /** Returns a column's sums by blocklet, if the file has them. */
    public @Nullable Sums blockletSums(int column) {
        FileView view = plan().view;
        int number = numberOf(column);
        return view.shape().isDerived(number) || !Sums.covers(view.shape().typeOf(number))
                ? null
                : view.file().column(number).sums();
    }

    /** Returns every column's statistics by blocklet. */
    public Level blockletLevel() {
        return byTablePosition(plan().view.blocklets());
    }

    /** Returns every column's statistics by zone of the blocklet. */
    public Level zoneLevel() {
        return byTablePosition(fileZones());
    }

    private Level byTablePosition(Level byNumber) {
        FileShape shape = plan().view.shape();
        return shape.isTable() ? byNumber : column -> byNumber.of(shape.numberOf(column));
    }

    /** Returns an id for a row of the split. Ids are in the order of a scan. */
    public long idOf(long row) {
        return ((long) plan().position << ROW_BITS) + row;
    }

    /** Returns the number in the file of the zone's first row. */
    public long zoneFirstRow() {
        return entry.firstRow() + (long) zone * ZONE_ROWS;
    }

    public void countBlockletFromMetadata() {
        counters.zonesFromMetadata += entry.zones();
    }

    /** Records that the zone was answered from metadata, unless something in it was decoded. */
    public void countZoneFromMetadata() {
        counters.zonesFromMetadata += zoneCounted ? 0 : 1;
    }

    /** Records that bounds show that an ordered query cannot want a split. */
    public void countOutranked(Totals split) {
        counters.skip(
                Objects.requireNonNullElse(execution.source().level(), Counters.FILE_BOUNDS),
                split.blocklets(),
                split.zones());
    }

    public void countOutrankedBlocklet(int zoneCount) {
        counters.skip(Counters.BLOCKLET_BOUNDS, 1, zoneCount);
    }

    public void countOutrankedZones(int count) {
        counters.skip(Counters.ZONE_BOUNDS, 0, count);
    }

    /** Records that something in the zone is decoded. */
    public void countZone() {
        counters.zonesRead += zoneCounted ? 0 : 1;
        counters.blockletsRead += blockletCounted ? 0 : 1;
        zoneCounted = true;
        blockletCounted = true;
    }

    /** Records that a search has come back to the blocklet, so that what it skips there is counted already. */
    public void revisit(boolean wasRead) {
        revisited = true;
        blockletCounted = wasRead;
    }

    void note(Supplier<String> choice) {
        counters.note(choice, 0);
    }

    /** Returns the counts since the last call. */
    Counters takeCounters() {
        Counters taken = counters;
        counters = new Counters();
        return taken;
    }

    /** Returns the error for a failure: the typed one, if the file's bytes are to blame. */
    RuntimeException blame(RuntimeException failure) {
        return plan == null ? failure : plan.view.file().source().contradiction(failure);
    }

    /** Returns the order in which conjuncts were last run, in words, if more than one was sampled. */
    Optional<String> filterOrder() {
        RowFilter filter = rowFilter;
        if (filter == null) {
            return Optional.empty();
        }
        List<String> terms = plan().condition.conjuncts().stream()
                .filter(term -> !term.isFalse() && !Double.isNaN(filter.passRate(term)))
                .sorted(Comparator.comparingDouble(filter::rank))
                .map(term -> String.format(
                        Locale.ROOT,
                        "%s (passes %.1f%%)",
                        IndexChooser.names(plan().view.shape(), term.columns()).replace(", ", "/"),
                        100 * filter.passRate(term)))
                .toList();
        return terms.size() < 2
                ? Optional.empty()
                : Optional.of("Filters ran in order of sampled selectivity: " + String.join(", ", terms));
    }

    private int numberOf(int column) {
        return plan().view.shape().numberOf(column);
    }

    private RowFilter rowFilter() {
        if (rowFilter == null) {
            rowFilter = new RowFilter(workspace(), plan().view, plan().nodes);
        }
        return rowFilter;
    }

    private Level fileZones() {
        if (zoneLevel == null) {
            zoneLevel = plan().view.zones(workspace()).remembering();
        }
        return zoneLevel;
    }

    private void skipBlocklet(String level) {
        counters.skip(level, 1, entry.zones());
        if (execution.trace != null) {
            execution.trace.skip(level, blocklet(), any -> true);
        }
    }

    private ZonePlan zones() {
        if (zones == null) {
            zones = new ZonePlan(
                    execution,
                    workspace(),
                    plan(),
                    fileZones(),
                    blockletResidual,
                    indexedRows,
                    revisited ? new Counters() : counters);
            zone = zones.firstZone - 1;
            lastZoneAhead = zone;
        }
        return zones;
    }
}
