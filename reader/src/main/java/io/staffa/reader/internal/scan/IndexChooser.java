package io.staffa.reader.internal.scan;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Schema;
import io.staffa.format.internal.file.FileIndex;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexKinds;
import io.staffa.format.internal.index.RowSet;
import io.staffa.format.internal.index.boxes.BoxTree;
import io.staffa.reader.Plan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides which conjuncts of a filter to answer from the indexes of one scope, a file or a blocklet, and intersects
 * their row sets. Indexes count their hits without reading them, so the choice rests on true selectivity.
 */
final class IndexChooser {
    // Costs in nanoseconds, on a warm local file.
    private static final int PROBE_COST = 8000;
    private static final int COST_PER_SEARCH_IN_CHUNK = 200;
    private static final int COST_PER_SEARCH_IN_TREE = 3000;
    private static final int COST_PER_LEAF_OF_BOXES = 2000;
    private static final int COST_PER_HIT = 8;
    private static final int COST_PER_ZONE_TOUCHED = 250;
    private static final double COST_PER_NUMBER_SCANNED = 0.5;
    private static final int COST_PER_NUMBER_PICKED = 3;
    private static final int MANY_RANGES_FACTOR = 3;
    private static final int REGION_FACTOR = 4;
    private static final int TEXT_FACTOR = 8;
    /** With more hits than this share, every page is read anyway, and an index only adds its own. */
    private static final double MOST_USEFUL_SHARE = 0.125;

    /** Gives a column's index of a kind, or null. */
    interface Indexes {
        @Nullable
        Index of(int column, IndexKind kind);

        /** Returns the indexes that answer for several columns at once. */
        default List<FileIndex> boxTrees() {
            return List.of();
        }

        /** Returns whether scanning a column means decoding and comparing byte strings. */
        boolean isText(int column);
    }

    private record Candidate(Condition term, IndexKind kind, Index.Hits hits) {}

    private record Choice(Schema schema, List<Integer> columns, IndexKind kind, boolean used)
            implements Supplier<String> {
        @Override
        public String get() {
            String names = names(schema, columns);
            return used
                    ? "Used the " + kind.name() + " index on " + names
                    : "Scanned " + names + ", as too many rows match for its " + kind.name() + " index to pay";
        }
    }

    private final Workspace workspace;
    private final Indexes indexes;
    private final Plan plan;
    private final long rowsWanted;
    private final long rowCount;
    private @Nullable RowSet rows;
    private @Nullable IndexKind lastUsed;

    /** Creates a chooser over {@code rowCount} rows, of which only those in {@code rows}, if given, can match. */
    IndexChooser(Workspace workspace, Indexes indexes, ScanPlan scan, long rowCount, @Nullable RowSet rows) {
        this.workspace = workspace;
        this.indexes = indexes;
        this.plan = scan.choice;
        this.rowsWanted = scan.rowsWanted;
        this.rowCount = rowCount;
        this.rows = rows;
    }

    static String names(Schema schema, List<Integer> columns) {
        return columns.stream().map(column -> schema.field(column).name()).collect(Collectors.joining(", "));
    }

    /** Returns the rows that may match, or null if that is all of them. */
    @Nullable
    RowSet rows() {
        return rows;
    }

    /** Returns the kind of the last index that was used, or null. */
    @Nullable
    IndexKind lastUsed() {
        return lastUsed;
    }

    /**
     * Uses the indexes that cost less than scanning {@code zones} zones, most selective first, and adds the conjuncts
     * that they answer exactly to {@code settled}.
     */
    void choose(Condition condition, long zones, BitSet settled, Consumer<Supplier<String>> notes) {
        List<Candidate> candidates = new ArrayList<>();
        for (Condition term : condition.conjuncts()) {
            double budget = plan == Plan.INDEX ? Double.MAX_VALUE : scanCost(term, zones) - PROBE_COST;
            Candidate candidate = settled.get(term.id()) || budget <= 0 ? null : find(term, budget);
            if (candidate != null) {
                candidates.add(candidate);
            }
        }
        for (FileIndex index : indexes.boxTrees()) {
            Candidate candidate = findInBoxes(index, condition, zones);
            if (candidate != null) {
                candidates.add(candidate);
            }
        }
        candidates.sort(Comparator.comparingLong(candidate -> candidate.hits.count()));
        for (Candidate candidate : candidates) {
            List<Condition> terms = candidate.term.conjuncts();
            if (terms.stream().allMatch(term -> settled.get(term.id()))) {
                continue;
            }
            boolean use = plan == Plan.INDEX
                    || pays(
                            candidate,
                            zones,
                            condition.conjuncts().size() == terms.size() ? rowsWanted : Long.MAX_VALUE);
            notes.accept(new Choice(workspace.file().schema(), candidate.term.columns(), candidate.kind, use));
            if (use) {
                RowSet found = new RowSet(rowCount);
                candidate.hits.marker().accept(found);
                if (rows != null) {
                    found.retain(rows);
                }
                rows = found;
                lastUsed = candidate.kind;
                if (candidate.hits.exact()) {
                    terms.forEach(term -> settled.set(term.id()));
                }
            }
        }
    }

    /** Returns the rows of all the conjuncts that a tree of boxes answers, or null if none or if scanning is cheaper. */
    private @Nullable Candidate findInBoxes(FileIndex index, Condition condition, long zones) {
        List<Condition> terms = condition.conjuncts().stream()
                .filter(term -> BoxTree.answers(term, index.columns()))
                .toList();
        if (terms.isEmpty()) {
            return null;
        }
        Condition all = terms.size() == 1 ? terms.get(0) : new Condition.All(condition.id(), terms);
        double budget = plan == Plan.INDEX ? Double.MAX_VALUE : scanCost(all, zones) - PROBE_COST;
        // The leaves are tested twice: to count, and to mark.
        long mostLeaves = (long) (budget / (2 * COST_PER_LEAF_OF_BOXES));
        Index.Hits hits = budget <= 0
                ? null
                : ((BoxTree) index.open()).find(all, index.columns(), mostLeaves, workspace.context());
        return hits == null ? null : new Candidate(all, index.kind(), hits);
    }

    /** Compares reading all the hits with scanning until {@code wanted} of them are found. */
    private boolean pays(Candidate candidate, long zones, long wanted) {
        double hits = (double) candidate.hits.count();
        return hits <= MOST_USEFUL_SHARE * (double) zones * ZONE_ROWS
                && hits * COST_PER_HIT
                        <= scanCost(candidate.term, zones) * Math.min(1, (double) wanted / Math.max(1, hits));
    }

    private double scanCost(Condition term, long zones) {
        double survivors = rows == null ? Double.MAX_VALUE : (double) rows.count();
        double numbers =
                Math.min((double) zones * ZONE_ROWS * COST_PER_NUMBER_SCANNED, survivors * COST_PER_NUMBER_PICKED);
        int factor = !(term instanceof Condition.InSet test)
                ? (term instanceof Condition.InRegion ? REGION_FACTOR : 1)
                : indexes.isText(test.column()) ? TEXT_FACTOR : test.set().rangeCount() > 1 ? MANY_RANGES_FACTOR : 1;
        return numbers * factor + Math.min((double) zones, survivors) * COST_PER_ZONE_TOUCHED;
    }

    /** Returns the rows of a condition, or null unless an index answers every part of it within a cost. */
    private @Nullable Candidate find(Condition condition, double budget) {
        if (condition instanceof Condition.InSet test) {
            for (IndexKind kind : IndexKinds.ALL) {
                Index index = indexes.of(test.column(), kind);
                Index.Hits hits =
                        index == null || searchCost(kind, test) > budget ? null : index.find(test, workspace.context());
                if (hits != null) {
                    return new Candidate(condition, kind, hits);
                }
            }
        }
        if (!(condition instanceof Condition.Any any)) {
            return null;
        }
        Candidate union = null;
        List<Index.Hits> parts = new ArrayList<>();
        for (Condition term : any.terms()) {
            union = find(term, budget / any.terms().size());
            if (union == null) {
                return null;
            }
            parts.add(union.hits);
        }
        Index.Hits hits = new Index.Hits(
                parts.stream().mapToLong(Index.Hits::count).sum(),
                parts.stream().allMatch(Index.Hits::exact),
                found -> parts.forEach(part -> part.marker().accept(found)));
        return union == null ? null : new Candidate(condition, union.kind, hits);
    }

    private double searchCost(IndexKind kind, Condition.InSet test) {
        return (double) kind.searchCount(
                        test.set(),
                        workspace.file().schema().field(test.column()).type())
                * (kind.scope() == IndexKind.Scope.FILE ? COST_PER_SEARCH_IN_TREE : COST_PER_SEARCH_IN_CHUNK);
    }
}
