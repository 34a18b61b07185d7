package io.staffa.reader.internal.scan;

import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.key.BoundaryKeys;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.reader.Plan;
import org.jspecify.annotations.Nullable;

/** What the file's own bounds and key index leave of a query: a filter, and a range of blocklets. Immutable. */
public final class ScanPlan {
    final Plan choice;
    final int nodes;
    final Condition condition;
    final @Nullable KeyRange keyRange;
    final Counters counters = new Counters();
    private final int firstBlocklet;
    private final int endBlocklet;

    public ScanPlan(Workspace workspace, Binder.Bound filter, Plan choice) {
        StaffaFile file = workspace.file();
        this.choice = choice;
        this.nodes = filter.nodes();
        this.condition = filter.condition().residual(column -> file.fileStatistics(column, workspace.decoder()), 0);
        this.keyRange = condition.isFalse()
                ? null
                : KeyRange.of(filter.condition(), file.footer().sortKey(), file.schema());
        if (keyRange == null) {
            firstBlocklet = 0;
            endBlocklet = condition.isFalse() ? 0 : file.blockletCount();
        } else {
            BoundaryKeys keys = file.footer().blockletKeys();
            firstBlocklet = keys.countBelow(keyRange) / 2;
            endBlocklet = Math.max(firstBlocklet, (keys.countNotAbove(keyRange) + 1) / 2);
        }
        counters.skip(
                keyRange == null ? Level.FILE_BOUNDS : Level.KEY,
                (long) file.blockletCount() - endBlocklet + firstBlocklet,
                file.zoneCount() - file.zonesBefore(endBlocklet) + file.zonesBefore(firstBlocklet));
    }

    public int firstBlocklet() {
        return firstBlocklet;
    }

    public int endBlocklet() {
        return endBlocklet;
    }
}
