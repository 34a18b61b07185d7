package io.staffa.reader.internal.scan;

import static io.staffa.format.internal.Zones.ZONE_ROWS;
import static java.util.Objects.requireNonNull;

import io.staffa.format.internal.file.Chunk;
import io.staffa.format.internal.file.ColumnCursor;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexKinds;
import io.staffa.format.internal.index.RowSet;
import io.staffa.reader.Plan;
import io.staffa.reader.internal.source.FileShape;
import io.staffa.reader.internal.source.FileView;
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

    private static final int COST_PER_HIT = 8;
    private static final int COST_PER_ZONE_TOUCHED = 250;
    private static final double COST_PER_NUMBER_SCANNED = 0.5;
    private static final int COST_PER_NUMBER_PICKED = 3;
    private static final int MANY_RANGES_FACTOR = 3;
    private static final int REGION_FACTOR = 4;
    private static final int TEXT_FACTOR = 8;
    /** With more hits than this share, every page is read anyway, and an index only adds its own. */
    private static final double MOST_USEFUL_SHARE = 0.125;

    /** An index that is there to be asked, over some of the file's columns. */
    record Offer(IndexKind kind, List<Integer> columns, Supplier<Index> index) {
        /** Returns whether it answers a conjunct of a condition, or an alternative in one. */
        boolean helpsWith(Condition condition) {
            return condition.conjuncts().stream()
                    .anyMatch(term -> kind.answers(term, columns)
                            || (term instanceof Condition.Any any
                                    && any.terms().stream().anyMatch(this::helpsWith)));
        }

        /** Returns the rows of a condition, or null unless it can find them within a cost. */
        Index.@Nullable Hits find(Condition condition, double budget, Workspace workspace) {
            if (budget <= 0 || !kind.answers(condition, columns)) {
                return null;
            }
            double searches = condition instanceof Condition.InSet test
                    ? kind.searchCount(
                            test.set(),
                            workspace.file().schema().field(test.column()).type())
                    : 0;
            return searches * kind.searchNanos() > budget
                    ? null
                    : index.get().find(condition, columns, budget, workspace.context());
        }
    }

    private record Candidate(Condition term, IndexKind kind, Index.Hits hits) {}

    private record Choice(FileShape shape, List<Integer> columns, IndexKind kind, boolean used)
            implements Supplier<String> {
        @Override
        public String get() {
            String names = names(shape, columns);
            return used
                    ? "Used the " + kind.name() + " index on " + names
                    : "Scanned " + names + ", as too many rows match for its " + kind.name() + " index to pay";
        }
    }

    private final Workspace workspace;
    private final FileView view;
    private final int sampleBlocklet;
    private final Plan plan;
    private final long rowsWanted;
    private final long rowCount;
    private @Nullable RowSet rows;
    private @Nullable IndexKind lastUsed;

    /** Creates a chooser over {@code rowCount} rows, of which only those in {@code rows}, if given, can match. */
    IndexChooser(
            Workspace workspace,
            FileView view,
            int sampleBlocklet,
            Execution execution,
            long rowCount,
            @Nullable RowSet rows) {
        this.workspace = workspace;
        this.view = view;
        this.sampleBlocklet = sampleBlocklet;
        this.plan = execution.choice();
        this.rowsWanted = execution.rowsWanted();
        this.rowCount = rowCount;
        this.rows = rows;
    }

    static List<Offer> offersOf(StaffaFile file) {
        return file.indexes().stream()
                .map(index -> new Offer(index.kind(), index.columns(), index::open))
                .toList();
    }

    /** Returns the indexes of the workspace's blocklet on the columns of a condition. */
    static List<Offer> offersOf(Workspace workspace, FileView view, Condition condition) {
        List<Offer> offers = new ArrayList<>();
        for (int column : condition.columns()) {
            ColumnCursor cursor = view.cursor(workspace, column);
            Chunk chunk = cursor == null ? null : cursor.chunk();
            for (IndexKind kind : IndexKinds.ALL) {
                if (chunk != null && chunk.hasIndex(kind)) {
                    offers.add(new Offer(kind, List.of(column), () -> requireNonNull(chunk.index(kind))));
                }
            }
        }
        return offers;
    }

    static String names(FileShape shape, List<Integer> columns) {
        return columns.stream().map(column -> shape.fieldOf(column).name()).collect(Collectors.joining(", "));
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
    void choose(List<Offer> offers, Condition condition, long zones, BitSet settled, Consumer<Supplier<String>> notes) {
        List<Candidate> candidates = new ArrayList<>();
        List<Condition> open = condition.conjuncts().stream()
                .filter(term -> !settled.get(term.id()))
                .toList();
        BitSet found = new BitSet();
        for (Offer offer : offers) {
            // An index over several columns takes all its conjuncts at once, even those that another has found.
            List<Condition> terms = open.stream()
                    .filter(term -> offer.kind.answers(term, offer.columns))
                    .toList();
            if (!terms.stream().allMatch(term -> found.get(term.id())) || terms.size() > 1) {
                Condition all = terms.size() == 1 ? terms.get(0) : new Condition.All(condition.id(), terms);
                Index.Hits hits = offer.find(all, budgetFor(all, zones), workspace);
                if (hits != null) {
                    candidates.add(new Candidate(all, offer.kind, hits));
                    terms.forEach(term -> found.set(term.id()));
                }
            }
        }
        for (Condition term : open) {
            Candidate union = term instanceof Condition.Any && !found.get(term.id())
                    ? find(offers, term, budgetFor(term, zones))
                    : null;
            if (union != null) {
                candidates.add(union);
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
            notes.accept(new Choice(view.shape(), candidate.term.columns(), candidate.kind, use));
            if (use) {
                RowSet marked = new RowSet(rowCount);
                candidate.hits.marker().accept(marked);
                if (rows != null) {
                    marked.retain(rows);
                }
                rows = marked;
                lastUsed = candidate.kind;
                if (candidate.hits.exact()) {
                    terms.forEach(term -> settled.set(term.id()));
                }
            }
        }
    }

    private double budgetFor(Condition condition, long zones) {
        return plan == Plan.INDEX ? Double.POSITIVE_INFINITY : scanCost(condition, zones) - PROBE_COST;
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
                : isText(test.column()) ? TEXT_FACTOR : test.set().rangeCount() > 1 ? MANY_RANGES_FACTOR : 1;
        return numbers * factor + Math.min((double) zones, survivors) * COST_PER_ZONE_TOUCHED;
    }

    /** Returns the rows of a condition, or null unless an index answers every part of it within a cost. */
    private @Nullable Candidate find(List<Offer> offers, Condition condition, double budget) {
        for (Offer offer : offers) {
            Index.Hits hits = offer.find(condition, budget, workspace);
            if (hits != null) {
                return new Candidate(condition, offer.kind, hits);
            }
        }
        if (!(condition instanceof Condition.Any any)) {
            return null;
        }
        Candidate union = null;
        List<Index.Hits> parts = new ArrayList<>();
        for (Condition term : any.terms()) {
            union = find(offers, term, budget / any.terms().size());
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

    /** Returns whether scanning a column means decoding and comparing byte strings. */
    private boolean isText(int column) {
        return !view.shape().typeOf(column).isLongBacked()
                && (view.shape().isDerived(column)
                        || view.file().chunk(sampleBlocklet, column).dictionary() == null);
    }
}
