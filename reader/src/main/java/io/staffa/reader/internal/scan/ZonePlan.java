package io.staffa.reader.internal.scan;

import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Conditions;
import io.staffa.format.internal.index.RowSet;
import io.staffa.format.internal.stats.Level;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.reader.Plan;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the key index, zone bounds and a blocklet's own indexes leave to test in each of its zones. */
final class ZonePlan {
    /** A lookup has this many zones left, and scanning them is cheaper than asking any index. */
    private static final int TOO_FEW_TO_PROBE = 2;

    final int firstZone;
    final int endZone;
    /** The ids of the conjuncts that every one of {@link #rows} meets. */
    final BitSet settled;

    final @Nullable RowSet rows;
    private final Workspace workspace;
    private final Condition[] residuals;
    private final @Nullable ZoneTrace trace;

    /** Plans the workspace's blocklet, of which only {@code fileRows}, if given, can match. */
    ZonePlan(
            Execution execution,
            Workspace workspace,
            SplitPlan plan,
            Level bounds,
            Condition condition,
            @Nullable RowSet fileRows,
            Counters counters) {
        this.workspace = workspace;
        this.trace = execution.trace;
        int blocklet = workspace.blocklet();
        Footer.Blocklet entry = workspace.file().blocklet(blocklet);
        firstZone = condition.isTrue() ? 0 : plan.firstZone(blocklet);
        endZone = condition.isTrue() ? entry.zones() : Math.max(firstZone, plan.endZone(blocklet));
        residuals = new Condition[endZone - firstZone];
        Arrays.fill(residuals, condition);
        skip(Counters.KEY, 0, entry.zones() - endZone + firstZone, counters);
        if (fileRows != null) {
            dropZonesWithout(fileRows, plan.rowsLevel, counters);
        }
        boolean areMany = fileRows == null && residuals.length > 2 * Statistics.GROUP;
        int undecided = condition.isTrue() ? 0 : applyZoneBounds(condition, bounds, areMany, counters);
        boolean probes =
                execution.choice() != Plan.SCAN && undecided > (execution.choice() == Plan.AUTO ? TOO_FEW_TO_PROBE : 0);
        List<IndexChooser.Offer> offers = probes ? IndexChooser.offersOf(workspace, plan.view, condition) : List.of();
        if (offers.isEmpty()) {
            settled = plan.settled;
            rows = fileRows;
            return;
        }
        settled = (BitSet) plan.settled.clone();
        IndexChooser chooser = new IndexChooser(workspace, plan.view, blocklet, execution, entry.rows(), fileRows);
        chooser.choose(offers, condition, undecided, settled, note -> counters.note(note, 1));
        rows = chooser.rows();
        if (rows != null && chooser.lastUsed() != null) {
            dropZonesWithout(rows, Counters.levelOf(chooser.lastUsed()), counters);
        }
    }

    /** Returns what is left to test in a zone, which is FALSE if it is skipped. */
    Condition residual(int zone) {
        return zone < firstZone || zone >= endZone ? Conditions.FALSE : residuals[zone - firstZone];
    }

    /** Returns whether a zone is ruled out. A lookup asks this of every zone, and a call through the interface would show. */
    @SuppressWarnings("ReferenceEquality")
    boolean skips(int zone) {
        return residual(zone) == Conditions.FALSE;
    }

    /** Returns how many zones are left with something to test. Where there are many, whole groups are ruled out first. */
    @SuppressWarnings("ReferenceEquality")
    private int applyZoneBounds(Condition condition, Level bounds, boolean areMany, Counters counters) {
        int dropped = 0;
        int left = 0;
        int undecided = 0;
        Level groups = bounds.grouped();
        Condition inGroup = condition;
        for (int zone = firstZone; zone < endZone; zone++) {
            if (areMany && (zone == firstZone || zone % Statistics.GROUP == 0)) {
                inGroup = condition.residual(groups, zone / Statistics.GROUP);
            }
            if (!skips(zone)) {
                Condition residual = inGroup == Conditions.FALSE ? inGroup : inGroup.residual(bounds, zone);
                residuals[zone - firstZone] = residual;
                if (skips(zone)) {
                    dropped++;
                } else {
                    left++;
                    undecided += residual.isTrue() ? 0 : 1;
                }
            }
        }
        skip(Counters.ZONE_BOUNDS, left == 0 && dropped > 0 ? 1 : 0, dropped, counters);
        return undecided;
    }

    private void dropZonesWithout(RowSet found, String level, Counters counters) {
        int dropped = 0;
        int left = 0;
        for (int i = 0; i < residuals.length; i++) {
            if (!skips(firstZone + i)) {
                boolean hit = found.hasZone(firstZone + i);
                residuals[i] = hit ? residuals[i] : Conditions.FALSE;
                dropped += hit ? 0 : 1;
                left += hit ? 1 : 0;
            }
        }
        skip(level, left == 0 && dropped > 0 ? 1 : 0, dropped, counters);
    }

    private void skip(String level, int blocklets, int zones, Counters counters) {
        counters.skip(level, blocklets, zones);
        if (trace != null) {
            trace.skip(level, workspace.blocklet(), this::skips);
        }
    }
}
