package io.staffa.reader.internal.scan;

import io.staffa.format.internal.file.BlockletFetch;
import io.staffa.format.internal.file.Workspace;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One scanner's requests on remote storage: those that were made ahead of it, and those for rows that nothing foresaw. */
final class RemoteReads {
    private final Execution execution;
    private final long ownBudget;
    private @Nullable SplitPlan reached;
    private ReadAhead.@Nullable Fetching foreseen;
    private @Nullable BlockletFetch own;
    private int ownFirstZone;
    private int ownEndZone;

    RemoteReads(Execution execution) {
        this.execution = execution;
        this.ownBudget = ReadAhead.budgetOf(execution.memoryBudget()) / execution.mostThreads();
    }

    @SuppressWarnings("ReferenceEquality")
    void reach(SplitPlan plan) {
        ReadAhead ahead = plan == reached ? null : execution.readAhead();
        if (ahead != null) {
            reached = plan;
            ahead.reach(plan.position);
        }
    }

    void enter(SplitPlan plan, int blocklet) {
        leave();
        ReadAhead ahead = execution.readAhead();
        foreseen = ahead == null ? null : ahead.enter(plan, blocklet);
    }

    /**
     * Fetches the selected zone of some columns at once. The first match in a blocklet may be its only one, but a second
     * has the rest of it fetched too.
     */
    void beforeReading(SplitPlan plan, Workspace workspace, Projection projection) {
        int zone = workspace.selection().zone();
        if ((foreseen != null && foreseen.hasOutput) || (own != null && zone >= ownFirstZone && zone < ownEndZone)) {
            return;
        }
        BitSet columns = Reads.ofRows(projection).storedIn(plan.view);
        BitSet zones = new BitSet();
        ReadAhead ahead = execution.readAhead();
        if (ahead != null) {
            ahead.noteMatch(own == null);
        }
        if (own != null && ahead != null) {
            ownEndZone = workspace.file().blocklet(workspace.blocklet()).zones();
        } else {
            ownEndZone = zone + (ahead == null ? workspace.zonesAhead() : 1);
        }
        ownFirstZone = zone;
        zones.set(zone, ownEndZone);
        if (own == null) {
            own = new BlockletFetch(workspace.file(), workspace.blocklet(), ownBudget, /* isAwaited= */ true);
            own.headers(columns);
        }
        own.pages(columns, zones);
    }

    void leave() {
        ReadAhead ahead = foreseen == null ? null : execution.readAhead();
        if (foreseen != null && ahead != null) {
            ahead.leave(foreseen);
        }
        if (own != null) {
            own.close();
        }
        foreseen = null;
        own = null;
    }
}
