package io.staffa.reader.internal.scan;

import io.staffa.format.Schema;
import io.staffa.format.internal.Zones;
import io.staffa.format.internal.file.FileIndex;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.boxes.BoxIndexKind;
import io.staffa.format.internal.index.boxes.BoxTree;
import io.staffa.reader.Plan;
import io.staffa.reader.ScanStats;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a query: its plan, its workspaces and threads, and its counts. Used by one thread. */
public final class Execution implements AutoCloseable {
    /** About how much larger text is than its stored form. */
    private static final int DECODED_EXPANSION = 4;

    /** Testing a leaf of a tree of boxes costs about as much as scanning this many rows. */
    private static final int ROWS_PER_LEAF_TESTED = 2048;

    private static final int LEAVES_ALWAYS_TESTED = 16;

    private final WorkspacePool pool;
    private final Workspace workspace;
    private final ScanPlan plan;
    private int threads;
    private final Counters counters = new Counters();
    private @Nullable Scanner scanner;
    private @Nullable ParallelScan<?> parallel;

    public Execution(WorkspacePool pool, Binder.Bound filter, BlockletRange range, Plan choice, int threads) {
        this.pool = pool;
        this.workspace = pool.take();
        try {
            this.plan = new ScanPlan(workspace, filter, range, choice);
        } catch (RuntimeException e) {
            pool.giveBack(workspace);
            throw pool.file().source().contradiction(e);
        }
        this.threads = Math.min(threads, blockletsInRange());
    }

    ScanPlan plan() {
        return plan;
    }

    /** Returns the calling thread's workspace. */
    public Workspace workspace() {
        return workspace;
    }

    /** Returns what the file's bounds leave of the filter. */
    public Condition condition() {
        return plan.condition;
    }

    public Plan choice() {
        return plan.choice;
    }

    public int blockletsInRange() {
        return plan.endBlocklet - plan.firstBlocklet;
    }

    /** Uses no more threads than the budget has room for, when each holds a blocklet's worth of results. */
    public void limitThreads(long memoryBudget) {
        StaffaFile file = workspace.file();
        long blockletBytes = 1;
        for (int blocklet = plan.firstBlocklet; threads > 1 && blocklet < plan.endBlocklet; blocklet++) {
            Footer.Blocklet entry = file.blocklet(blocklet);
            blockletBytes = Math.max(
                    blockletBytes,
                    DECODED_EXPANSION * entry.bytes()
                            + (long) Long.BYTES * entry.rows() * file.columns().size());
        }
        threads = (int) Math.max(1, Math.min(threads, memoryBudget / blockletBytes - ParallelScan.SPARE_BLOCKLETS));
    }

    /** Tells the planner that the caller wants only the first so many matches. */
    public void stopsAfter(long rows) {
        plan.rowsWanted = rows;
    }

    /** Returns how many blocklets' results may be held at once, the caller's included. */
    public int blockletsHeld() {
        return threads + ParallelScan.SPARE_BLOCKLETS + 1;
    }

    public boolean isParallel() {
        return threads > 1;
    }

    /** Returns the calling thread's scanner. */
    public Scanner scanner() {
        if (scanner == null) {
            plan.prepareToScan(workspace, counters);
            scanner = new Scanner(workspace, plan);
        }
        return scanner;
    }

    /**
     * Does some work on each blocklet that may match, on several threads if allowed. Each call of the supplier gives
     * the next blocklet's result, in file order, and then null.
     */
    public <T> Supplier<@Nullable T> perBlocklet(Function<Scanner, T> work) {
        Scanner own = scanner();
        if (!isParallel()) {
            return () -> own.nextBlocklet() ? work.apply(own) : null;
        }
        ParallelScan<T> scan = new ParallelScan<>(pool, plan, threads, work, counters);
        parallel = scan;
        return scan::next;
    }

    /**
     * Returns a file-wide index whose first column is the only one that the filter tests, if there is one and it is
     * wanted. Such an index can answer without a scan.
     */
    public <T> @Nullable T coveringIndex(Class<T> type, Predicate<List<Integer>> suitsColumns, String purpose) {
        Condition condition = plan.condition;
        if (plan.choice == Plan.SCAN
                || !plan.coversFile()
                || !(condition.isTrue() || condition instanceof Condition.InSet)) {
            return null;
        }
        for (FileIndex index : workspace.file().indexes()) {
            int column = index.columns().get(0);
            if ((condition.isTrue() || condition.columns().contains(column))
                    && suitsColumns.test(index.columns())
                    && type.isInstance(index.open())) {
                counters.note(new Answer(index.kind(), workspace.file().schema(), List.of(column), purpose), 0);
                return type.cast(index.open());
            }
        }
        return null;
    }

    /** Returns how many rows match, if a tree of boxes tells that exactly and for less than a scan costs. */
    public OptionalLong countFromBoxes() {
        Condition condition = plan.condition;
        if (plan.choice == Plan.SCAN || !plan.coversFile() || condition.isTrue() || condition.isFalse()) {
            return OptionalLong.empty();
        }
        StaffaFile file = workspace.file();
        for (FileIndex index : file.indexes()) {
            if (index.kind() instanceof BoxIndexKind && BoxTree.answers(condition, index.columns())) {
                long mostLeaves = plan.choice == Plan.INDEX
                        ? Long.MAX_VALUE
                        : LEAVES_ALWAYS_TESTED
                                + (file.zonesBefore(plan.endBlocklet) - file.zonesBefore(plan.firstBlocklet))
                                        * Zones.ZONE_ROWS
                                        / ROWS_PER_LEAF_TESTED;
                Index.Hits hits =
                        ((BoxTree) index.open()).find(condition, index.columns(), mostLeaves, workspace.context());
                if (hits != null && hits.exact()) {
                    counters.note(new Answer(index.kind(), file.schema(), condition.columns(), "to count"), 0);
                    return OptionalLong.of(hits.count());
                }
            }
        }
        return OptionalLong.empty();
    }

    private record Answer(IndexKind kind, Schema schema, List<Integer> columns, String purpose)
            implements Supplier<String> {
        @Override
        public String get() {
            return "Used the " + kind.name() + " index on " + IndexChooser.names(schema, columns) + " " + purpose;
        }
    }

    /** Returns the filter of a query that has a covering index, or null if it has none. */
    public Condition.@Nullable InSet coveredFilter() {
        return plan.condition instanceof Condition.InSet test ? test : null;
    }

    public void note(String text) {
        counters.note(() -> text, 0);
    }

    public ScanStats stats(long rowsReturned) {
        Optional<String> filterOrder = parallel == null ? Optional.empty() : parallel.filterOrder();
        if (scanner != null) {
            counters.add(scanner.takeCounters());
            filterOrder = filterOrder.or(scanner::filterOrder);
        }
        return counters.toStats(
                workspace.file(), rowsReturned, filterOrder.stream().toList());
    }

    /** Stops the threads, and gives back the workspaces. Call it once. */
    @Override
    public void close() {
        if (parallel != null) {
            parallel.close();
        }
        pool.giveBack(workspace);
    }
}
