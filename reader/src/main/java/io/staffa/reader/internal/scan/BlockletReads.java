package io.staffa.reader.internal.scan;

import io.staffa.format.internal.Zones;
import io.staffa.format.internal.file.BlockletFetch;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.index.RowSet;
import io.staffa.format.internal.stats.Level;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a scan is going to read of one blocklet on remote storage, as far as that can be told before it gets there. */
final class BlockletReads {
    /** So few zones are cheaper to read than their bounds are to wait for. */
    private static final int FEW_ZONES = 2;

    private final SplitPlan plan;
    private final int blocklet;
    private final Condition residual;
    private final @Nullable RowSet rows;
    private final int mostZones;
    private final BitSet tested;
    private final BitSet columns;
    private final boolean isSparse;
    private final boolean hasOutput;

    private BlockletReads(
            SplitPlan plan,
            int blocklet,
            Condition residual,
            @Nullable RowSet rows,
            Reads reads,
            boolean matchesOften,
            long rowsWanted) {
        this.plan = plan;
        this.blocklet = blocklet;
        this.residual = residual;
        this.rows = rows;
        StaffaFile file = plan.view.file();
        Footer.Blocklet entry = file.blocklet(blocklet);
        boolean hasDeleted = plan.split.deleted().countIn(entry.firstRow(), entry.rows()) > 0;
        this.mostZones = residual.isTrue() && !hasDeleted
                ? Zones.count((int) Math.min(entry.rows(), rowsWanted))
                : entry.zones();
        this.tested = Reads.testedBy(residual, plan.view);
        this.isSparse = mostZones < entry.zones()
                || (rows != null
                        && 2
                                        * IntStream.range(0, entry.zones())
                                                .filter(rows::hasZone)
                                                .count()
                                < entry.zones())
                || (plan.keyRange != null && tested.get(file.footer().sortKey().columns()[0]));
        this.hasOutput = residual.isTrue()
                ? !reads.spareWholeBlocklets() || hasDeleted
                : isSparse || reads.needsEveryMatch() || matchesOften;
        this.columns = hasOutput ? reads.storedIn(plan.view) : new BitSet();
        columns.or(tested);
    }

    /** Returns null if bounds or an index rule the blocklet out. */
    static @Nullable BlockletReads of(
            SplitPlan plan, int blocklet, Reads reads, boolean matchesOften, long rowsWanted) {
        Condition residual = plan.condition.residual(plan.view.blocklets(), blocklet);
        Footer.Blocklet entry = plan.view.file().blocklet(blocklet);
        RowSet indexed = residual.isTrue() || residual.isFalse() ? null : plan.rows;
        RowSet rows = indexed == null ? null : indexed.slice(entry.firstRow(), entry.rows());
        return residual.isFalse() || (indexed != null && rows == null)
                ? null
                : new BlockletReads(plan, blocklet, residual, rows, reads, matchesOften, rowsWanted);
    }

    /** Returns whether the columns of the answer are among them, and not only those of the filter. */
    boolean hasOutput() {
        return hasOutput;
    }

    /** Returns the stored columns that are read. */
    BitSet columns() {
        return columns;
    }

    long estimatedBytes() {
        return columns.stream()
                .mapToLong(column -> BlockletFetch.chunkOf(plan.view.file(), blocklet, column)
                        .length())
                .sum();
    }

    /** Takes the steps, each of which waits for the one before. */
    void fetch(BlockletFetch fetch) {
        if (isSparse) {
            fetch.headers(columns, tested, plan.keyRange != null && !residual.isTrue());
        } else {
            fetch.chunks(columns);
        }
        BitSet zones = new BitSet();
        if (!isSparse || residual.isTrue()) {
            zones.set(0, mostZones);
        } else {
            IntStream.range(plan.firstZone(blocklet), plan.endZone(blocklet))
                    .filter(zone -> rows == null || rows.hasZone(zone))
                    .forEach(zones::set);
            fetch.zoneStatistics(zones.isEmpty() ? zones : tested);
            if (zones.cardinality() > FEW_ZONES && rows == null) {
                dropByBounds(zones);
            }
        }
        fetch.pages(columns, zones);
    }

    private void dropByBounds(BitSet zones) {
        Workspace workspace = plan.view.shape().takeWorkspace(plan.view.file());
        try {
            workspace.moveTo(blocklet);
            Level bounds = plan.view.zones(workspace);
            for (int zone : zones.stream().toArray()) {
                zones.set(zone, !residual.residual(bounds, zone).isFalse());
            }
        } finally {
            plan.view.shape().giveBack(workspace);
        }
    }
}
