package io.staffa.reader.internal.scan;

import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.index.RowSet;
import io.staffa.format.internal.key.BoundaryKeys;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.reader.Plan;
import io.staffa.reader.internal.source.FileView;
import io.staffa.reader.internal.source.StoredSplit;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file's own bounds, key index and file-wide indexes leave of a query in one split: a filter, a range of
 * blocklets and perhaps a set of rows. It does not change once it is prepared.
 */
public final class SplitPlan {
    final int position;
    final StoredSplit split;
    final FileView view;
    final int nodes;
    final Condition condition;
    final @Nullable KeyRange keyRange;
    final int firstBlocklet;
    final int endBlocklet;

    /** The ids of the conjuncts that every one of {@link #rows} meets. */
    final BitSet settled = new BitSet(0);

    @Nullable
    RowSet rows;

    String rowsLevel = "";
    volatile boolean prepared;

    /** Whether the query has all that it wants of this split without a scan. */
    volatile boolean answered;

    private final StaffaFile file;

    SplitPlan(int position, StoredSplit split, FileView view, Binder.Bound filter) {
        this.position = position;
        this.split = split;
        this.view = view;
        this.file = view.file();
        this.nodes = filter.nodes();
        this.condition = filter.condition().residual(view.whole(), 0);
        this.keyRange = condition.isFalse() || condition.isTrue()
                ? null
                : KeyRange.of(filter.condition(), file.footer().sortKey(), file.schema());
        int end = Math.min(split.endBlocklet(), file.blockletCount());
        if (keyRange == null) {
            firstBlocklet = split.firstBlocklet();
            endBlocklet = condition.isFalse() ? firstBlocklet : end;
        } else {
            BoundaryKeys keys = file.footer().blockletKeys();
            firstBlocklet = Math.min(end, Math.max(split.firstBlocklet(), keys.countBelow(keyRange) / 2));
            endBlocklet = Math.max(firstBlocklet, Math.min(end, (keys.countNotAbove(keyRange) + 1) / 2));
        }
    }

    public int position() {
        return position;
    }

    public StoredSplit split() {
        return split;
    }

    public FileView view() {
        return view;
    }

    /** Returns what the file's bounds leave of the filter. */
    public Condition condition() {
        return condition;
    }

    public int firstBlocklet() {
        return firstBlocklet;
    }

    public int endBlocklet() {
        return endBlocklet;
    }

    long zoneCount() {
        return file.zonesBefore(endBlocklet) - file.zonesBefore(firstBlocklet);
    }

    /** Returns the level that ruled out the blocklets before the first and from the end. */
    String outerLevel() {
        return keyRange == null ? Counters.FILE_BOUNDS : Counters.KEY;
    }

    void countSkipped(Counters counters) {
        counters.skip(
                outerLevel(),
                (long) split.endBlocklet() - split.firstBlocklet() - endBlocklet + firstBlocklet,
                file.zonesBefore(split.endBlocklet()) - file.zonesBefore(split.firstBlocklet()) - zoneCount());
    }

    /** Asks the file-wide indexes. Only a query that scans needs this. */
    void askIndexes(Workspace workspace, Execution execution, Counters counters) {
        if (execution.choice() == Plan.SCAN
                || condition.isTrue()
                || file.indexes().isEmpty()
                || firstBlocklet == endBlocklet) {
            return;
        }
        List<IndexChooser.Offer> offers = IndexChooser.offersOf(file);
        if (offers.stream().anyMatch(offer -> offer.helpsWith(condition))) {
            IndexChooser chooser = new IndexChooser(
                    workspace, view, firstBlocklet, execution, file.footer().rowCount(), null);
            chooser.choose(offers, condition, undecidedZones(), settled, note -> counters.note(note, 0));
            workspace.context().forget();
            rows = chooser.rows();
            rowsLevel = chooser.lastUsed() == null ? "" : Counters.levelOf(chooser.lastUsed());
        }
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
            Condition residual = condition.residual(view.blocklets(), blocklet);
            if (!residual.isTrue() && !residual.isFalse()) {
                boolean atEdge = blocklet == firstBlocklet || blocklet == endBlocklet - 1;
                zones += atEdge
                        ? Math.max(0, endZone(blocklet) - firstZone(blocklet))
                        : file.blocklet(blocklet).zones();
            }
        }
        return zones;
    }
}
