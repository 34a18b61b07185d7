package io.staffa.reader.internal.scan;

import io.staffa.format.internal.file.FileIndex;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.RowSet;
import io.staffa.format.internal.index.boxes.BoxIndexKind;
import io.staffa.format.internal.key.BoundaryKeys;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.reader.Plan;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the file's own bounds, key index and file-wide indexes leave of a query: a filter, a range of blocklets and
 * perhaps a set of rows. It does not change once a scanner has it.
 */
final class ScanPlan implements IndexChooser.Indexes {
    final Plan choice;
    final int nodes;
    final Condition condition;
    final @Nullable KeyRange keyRange;
    final int firstBlocklet;
    final int endBlocklet;
    /** The ids of the conjuncts that every one of {@link #rows} meets. */
    final BitSet settled = new BitSet(0);

    @Nullable
    RowSet rows;

    /** Told which zones each level rules out, if anybody asks. Only a scan on one thread has one. */
    @Nullable
    ZoneTrace trace;

    String rowsLevel = "";
    long rowsWanted = Long.MAX_VALUE;
    private final StaffaFile file;
    final BlockletRange range;

    ScanPlan(Workspace workspace, Binder.Bound filter, BlockletRange range, Plan choice) {
        this.range = range;
        this.file = workspace.file();
        this.choice = choice;
        this.nodes = filter.nodes();
        this.condition = filter.condition().residual(column -> file.fileStatistics(column, workspace.decoder()), 0);
        this.keyRange = condition.isFalse()
                ? null
                : KeyRange.of(filter.condition(), file.footer().sortKey(), file.schema());
        if (keyRange == null) {
            firstBlocklet = range.first();
            endBlocklet = condition.isFalse() ? range.first() : range.end();
        } else {
            BoundaryKeys keys = file.footer().blockletKeys();
            firstBlocklet = range.clamp(keys.countBelow(keyRange) / 2);
            endBlocklet = Math.max(firstBlocklet, range.clamp((keys.countNotAbove(keyRange) + 1) / 2));
        }
    }

    /** Returns whether every row is in range and none is deleted, so that an index can answer for them. */
    boolean coversFile() {
        return range.first() == 0
                && range.end() == file.blockletCount()
                && range.deleted().firstFrom(0) == Long.MAX_VALUE;
    }

    /** Returns the level that ruled out the blocklets before the first and from the end. */
    String outerLevel() {
        return keyRange == null ? Counters.FILE_BOUNDS : Counters.KEY;
    }

    /** Counts what is skipped, and asks the file-wide indexes. Only a query that scans needs this. */
    void prepareToScan(Workspace workspace, Counters counters) {
        counters.skip(
                outerLevel(),
                (long) range.end() - range.first() - endBlocklet + firstBlocklet,
                file.zonesBefore(range.end())
                        - file.zonesBefore(range.first())
                        - file.zonesBefore(endBlocklet)
                        + file.zonesBefore(firstBlocklet));
        if (choice == Plan.SCAN
                || file.indexes().isEmpty()
                || condition.isFalse()
                || file.indexes().stream()
                        .noneMatch(index -> index.kind() instanceof BoxIndexKind
                                || condition.columns().contains(index.columns().get(0)))) {
            return;
        }
        IndexChooser chooser =
                new IndexChooser(workspace, this, this, file.footer().rowCount(), null);
        chooser.choose(condition, undecidedZones(), settled, note -> counters.note(note, 0));
        rows = chooser.rows();
        rowsLevel = chooser.lastUsed() == null ? "" : Counters.levelOf(chooser.lastUsed());
    }

    /** Returns the first zone of a blocklet that the key range may reach. */
    int firstZone(int blocklet) {
        return keyRange == null || file.blocklet(blocklet).zones() == 1
                ? 0
                : Math.max(0, file.zoneKeys(blocklet).countBelow(keyRange) - 1);
    }

    int endZone(int blocklet) {
        int zones = file.blocklet(blocklet).zones();
        return keyRange == null || zones == 1
                ? zones
                : Math.min(zones, file.zoneKeys(blocklet).countNotAbove(keyRange));
    }

    private long undecidedZones() {
        long zones = 0;
        for (int blocklet = firstBlocklet; blocklet < endBlocklet; blocklet++) {
            Condition residual =
                    condition.residual(column -> file.column(column).statistics(), blocklet);
            if (!residual.isTrue() && !residual.isFalse()) {
                boolean atEdge = blocklet == firstBlocklet || blocklet == endBlocklet - 1;
                zones += atEdge
                        ? Math.max(0, endZone(blocklet) - firstZone(blocklet))
                        : file.blocklet(blocklet).zones();
            }
        }
        return zones;
    }

    @Override
    public @Nullable Index of(int column, IndexKind kind) {
        for (FileIndex index : file.indexes()) {
            if (index.kind() == kind
                    && !(kind instanceof BoxIndexKind)
                    && index.columns().get(0) == column) {
                return index.open();
            }
        }
        return null;
    }

    @Override
    public List<FileIndex> boxTrees() {
        return file.indexes().stream()
                .filter(index -> index.kind() instanceof BoxIndexKind)
                .toList();
    }

    @Override
    public boolean isText(int column) {
        return !file.schema().field(column).type().isLongBacked()
                && firstBlocklet < endBlocklet
                && file.chunk(firstBlocklet, column).dictionary() == null;
    }
}
