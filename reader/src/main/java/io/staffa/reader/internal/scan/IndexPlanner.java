package io.staffa.reader.internal.scan;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Conditions;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexKinds;
import io.staffa.format.internal.stream.Selection;
import io.staffa.reader.Plan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides, blocklet by blocklet, which conjuncts to answer from indexes, and intersects their row sets. */
final class IndexPlanner {
    // Costs in nanoseconds, measured on a warm local file.
    private static final int PROBE_COST = 8000;
    private static final int COST_PER_HIT = 5;
    private static final int COST_PER_ZONE_TOUCHED = 250;
    private static final double COST_PER_NUMBER_SCANNED = 0.5;
    private static final int COST_PER_NUMBER_PICKED = 3;
    private static final int TEXT_FACTOR = 16;

    private final Workspace workspace;
    private final Plan plan;
    private final BitSet settled = new BitSet(0);
    private final Map<String, Integer> choices = new LinkedHashMap<>();
    private @Nullable BitSet rows;

    private record Candidate(Condition term, Index.Hits hits) {}

    IndexPlanner(Workspace workspace, Plan plan) {
        this.workspace = workspace;
        this.plan = plan;
    }

    /** Returns the ids of the conjuncts that {@link #narrow} applies exactly. */
    BitSet settled() {
        return settled;
    }

    /** Probes the indexes that pay, sets the residuals of zones without hits to FALSE, and returns how many it set. */
    int plan(Condition condition, Condition[] zoneResiduals, int firstZone) {
        settled.clear();
        rows = null;
        int zones = undecidedZones(zoneResiduals);
        if (plan == Plan.SCAN || zones == 0) {
            return 0;
        }
        List<Candidate> candidates = new ArrayList<>();
        for (Condition term : condition.conjuncts()) {
            Index.Hits hits = plan == Plan.INDEX || scanCost(term, zones) > PROBE_COST ? find(term) : null;
            if (hits != null) {
                candidates.add(new Candidate(term, hits));
            }
        }
        candidates.sort(Comparator.comparingLong(candidate -> candidate.hits.count()));
        int ruledOut = 0;
        for (Candidate candidate : candidates) {
            boolean use = plan == Plan.INDEX
                    || (double) candidate.hits.count() * COST_PER_HIT < scanCost(candidate.term, zones - ruledOut);
            String columns = Notes.columnsOf(candidate.term, workspace.file().schema());
            choices.merge(
                    use
                            ? "Used the inverted index on " + columns
                            : "Scanned " + columns + ", as that was cheaper than its inverted index,",
                    1,
                    Integer::sum);
            if (use) {
                ruledOut += intersect(candidate, zoneResiduals, firstZone);
            }
        }
        return ruledOut;
    }

    /** Narrows a whole zone to the rows that the indexes found. */
    void narrow(Selection selection) {
        if (rows != null) {
            int first = selection.zone() * ZONE_ROWS;
            int[] buffer = selection.buffer();
            int count = 0;
            for (int row = rows.nextSetBit(first);
                    row >= 0 && row < first + selection.count();
                    row = rows.nextSetBit(row + 1)) {
                buffer[count++] = row - first;
            }
            selection.narrowTo(count);
        }
    }

    List<String> notes() {
        return choices.entrySet().stream()
                .map(choice -> choice.getKey() + " in " + choice.getValue()
                        + (choice.getValue() == 1 ? " blocklet" : " blocklets"))
                .toList();
    }

    private static int undecidedZones(Condition[] zoneResiduals) {
        int zones = 0;
        for (Condition residual : zoneResiduals) {
            zones += residual.isTrue() || residual.isFalse() ? 0 : 1;
        }
        return zones;
    }

    private double scanCost(Condition term, int zones) {
        double numbers = (double) zones * ZONE_ROWS * COST_PER_NUMBER_SCANNED;
        if (rows != null) {
            numbers = Math.min(numbers, (double) rows.cardinality() * COST_PER_NUMBER_PICKED);
        }
        boolean text = term instanceof Condition.InSet test
                && !workspace.cursor(test.column()).isStoredAsLongs();
        return (numbers + (double) zones * COST_PER_ZONE_TOUCHED) * (text ? TEXT_FACTOR : 1);
    }

    /** Returns the rows of a condition, or null unless every part of it has an index. */
    private Index.@Nullable Hits find(Condition condition) {
        if (condition instanceof Condition.InSet test) {
            Index index = workspace.cursor(test.column()).chunk().index(IndexKinds.INVERTED);
            return index == null ? null : index.find(test, workspace);
        }
        if (!(condition instanceof Condition.Any any)) {
            return null;
        }
        List<Index.Hits> parts = new ArrayList<>();
        for (Condition term : any.terms()) {
            Index.Hits hits = find(term);
            if (hits == null) {
                return null;
            }
            parts.add(hits);
        }
        return new Union(parts);
    }

    private record Union(List<Index.Hits> parts) implements Index.Hits {
        @Override
        public long count() {
            return parts.stream().mapToLong(Index.Hits::count).sum();
        }

        @Override
        public void mark(BitSet found) {
            parts.forEach(part -> part.mark(found));
        }
    }

    private int intersect(Candidate candidate, Condition[] zoneResiduals, int firstZone) {
        BitSet found = new BitSet();
        candidate.hits.mark(found);
        if (rows != null) {
            found.and(rows);
        }
        rows = found;
        settled.set(candidate.term.id());
        int ruledOut = 0;
        for (int i = 0, next = -1; i < zoneResiduals.length; i++) {
            int first = (firstZone + i) * ZONE_ROWS;
            next = next >= first ? next : found.nextSetBit(first) & Integer.MAX_VALUE;
            if (!zoneResiduals[i].isFalse() && next >= first + ZONE_ROWS) {
                zoneResiduals[i] = Conditions.FALSE;
                ruledOut++;
            }
        }
        return ruledOut;
    }
}
