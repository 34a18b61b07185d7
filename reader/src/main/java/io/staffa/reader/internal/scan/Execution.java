package io.staffa.reader.internal.scan;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spill.ExternalSorter;
import io.staffa.format.internal.spill.SpillFolder;
import io.staffa.reader.Plan;
import io.staffa.reader.ScanStats;
import io.staffa.reader.TimeLimitException;
import io.staffa.reader.internal.source.BoundFilter;
import io.staffa.reader.internal.source.FileView;
import io.staffa.reader.internal.source.Relation;
import io.staffa.reader.internal.source.SplitSource;
import io.staffa.reader.internal.source.Totals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a query: the splits that it may need, its scanners and threads, and its counts. Used by one thread. */
public final class Execution implements AutoCloseable {
    /** So many more blocklets than threads are under way, so that a slow one does not idle the rest. */
    private static final int SPARE_BLOCKLETS = 2;

    /** About how much larger text is than its stored form. */
    private static final int DECODED_EXPANSION = 4;

    final OpenSplits splits;

    /** Told which zones each level rules out, if anybody asks. Only a scan of one file on one thread has one. */
    @Nullable
    ZoneTrace trace;

    private final Relation relation;
    private final SplitSource source;
    private final BoundFilter filter;
    private final Plan choice;
    private final Resources resources;
    private final int[] candidates;
    private final Counters counters = new Counters();
    private final Map<Integer, Scanner> helpers = new ConcurrentHashMap<>(2);
    private final Scanner scanner = new Scanner(this, 0);

    /** By position, whether a split that has been prepared was answered. Its plan may be made more than once. */
    private final Map<Integer, Boolean> prepared = new ConcurrentHashMap<>(2);

    private final List<ExternalSorter> sorters = new ArrayList<>();
    private int[] unanswered;
    private int threads = -1;
    private long rowsWanted = Long.MAX_VALUE;
    private Predicate<Scanner> shortcut = split -> false;
    private @Nullable BlockletQueue ownQueue;
    private @Nullable OrderedWork<?> work;
    private @Nullable SpillFolder spills;
    private @Nullable Duration timeLimit;
    private long deadline;
    private @Nullable Reads reads;
    private @Nullable ReadAhead readAhead;

    public Execution(Relation relation, SplitSource source, Filter filter, Plan choice, Resources resources) {
        relation.checkOpen();
        this.relation = relation;
        this.source = source;
        this.filter = new BoundFilter(filter, relation);
        this.choice = choice;
        this.resources = resources;
        this.splits = new OpenSplits(relation, source, this.filter);
        this.candidates = source.candidates(this.filter);
        this.unanswered = candidates;
    }

    public Schema schema() {
        return relation.schema();
    }

    public SplitSource source() {
        return source;
    }

    /** Returns the positions of the splits that the source has not ruled out. */
    public int[] candidates() {
        return candidates;
    }

    /** Returns sums over the {@link #candidates}, deleted rows included. */
    public Totals candidateTotals() {
        Totals sum = Totals.NONE;
        for (int position : candidates) {
            sum = sum.plus(source.split(position).totals());
        }
        return sum;
    }

    public Plan choice() {
        return choice;
    }

    /** Returns whether there are several files to open where calls are dear, so that the first should not be waited for alone. */
    public boolean spansRemoteFiles() {
        return unanswered.length > 1
                && relation.files().isRemote(source.split(unanswered[0]).location());
    }

    public long memoryBudget() {
        return resources.memoryBudget();
    }

    public boolean hasFilter() {
        return !filter.onTable().isTrue();
    }

    /** Returns the calling thread's scanner. */
    public Scanner scanner() {
        return scanner;
    }

    /** Returns an order that the matching rows come in, by the table's positions. */
    public RowOrder order() {
        if (candidates.length == 1) {
            FileView view = scanner.enter(candidates[0]).view;
            return view.shape().toTable(view.file().footer().sortKey());
        }
        return source.followEachOther(candidates) ? RowOrder.bind(source.sortKey(), schema()) : RowOrder.NONE;
    }

    /** Returns whether a split is a whole file whose rows all match, or are deleted, going by the source's bounds. */
    public boolean matchesAllOf(int position) {
        return source.split(position).isWholeFile()
                && filter.onTable().residual(source::bounds, position).isTrue();
    }

    /** Offers each split to be answered without opening its file. Those that are take no part in scans. */
    public void answerUnopened(IntPredicate answer) {
        int[] left = new int[unanswered.length];
        int count = 0;
        for (int position : unanswered) {
            if (answer.test(position)) {
                counters.zonesFromMetadata += source.split(position).totals().zones();
            } else {
                left[count++] = position;
            }
        }
        unanswered = Arrays.copyOf(left, count);
    }

    /** Offers each split to be answered without a scan, once, to the scanner that opens it, on any thread. */
    public void answerOpened(Predicate<Scanner> answer) {
        shortcut = answer;
    }

    /** Readies a plan for scanning, unless another thread has. */
    void prepare(SplitPlan plan, Scanner opener, Counters openers) {
        synchronized (plan) {
            if (!plan.prepared) {
                Boolean known = prepared.get(plan.position);
                plan.answered = known != null ? known : shortcut.test(opener);
                prepared.put(plan.position, plan.answered);
                if (!plan.answered) {
                    if (known == null) {
                        plan.countSkipped(openers);
                    }
                    plan.askIndexes(opener.workspace(), this);
                    plan.choices.forEach(note -> openers.note(note, 0));
                }
                plan.prepared = true;
            }
        }
    }

    /** Tells the planner that the caller wants only the first so many matches. */
    public void stopsAfter(long rows) {
        rowsWanted = rows;
    }

    public void failAfter(Duration time) {
        timeLimit = time;
        deadline = System.nanoTime() + Math.min(Long.MAX_VALUE / 2, TimeUnit.NANOSECONDS.convert(time));
    }

    void checkTime() {
        if (timeLimit != null && System.nanoTime() - deadline > 0) {
            throw new TimeLimitException(timeLimit);
        }
    }

    long rowsWanted() {
        return rowsWanted;
    }

    /** Says what a scan of the blocklets in their order is going to decode, so that remote storage is asked for it ahead. */
    public void willRead(Reads columns) {
        reads = columns;
    }

    /** Only a scan of remote files asks, so a local query never makes one. */
    synchronized @Nullable ReadAhead readAhead() {
        if (readAhead == null && reads != null) {
            readAhead = new ReadAhead(this, unanswered, reads);
        }
        return readAhead;
    }

    /** Returns a bound on {@link #threads} that opens no file. */
    public int mostThreads() {
        long blocklets = Arrays.stream(unanswered)
                .mapToLong(position -> source.split(position).totals().blocklets())
                .sum();
        return (int) Math.max(1, Math.min(resources.threads(), blocklets));
    }

    /** Returns how many threads scan: no more than are allowed, than there are blocklets, or than memory has room for. */
    public int threads() {
        if (threads < 0) {
            threads = resources.threads() == 1 ? 1 : (int) Math.max(1, Math.min(mostThreads(), usefulThreads()));
        }
        return threads;
    }

    private long usefulThreads() {
        long blocklets = Long.MAX_VALUE;
        long blockletBytes = 1;
        for (int position : unanswered) {
            Totals split = source.split(position).totals();

            // A thread decodes a zone at a time, which may be all of a blocklet's text.
            blockletBytes = Math.max(blockletBytes, DECODED_EXPANSION * split.bytes() / Math.max(1, split.blocklets()));
        }
        if (unanswered.length == 1) {
            SplitPlan only = scanner.enter(unanswered[0]);
            blocklets = (long) only.endBlocklet - only.firstBlocklet;
        }
        return Math.min(blocklets, Runtime.getRuntime().maxMemory() / 4 / blockletBytes);
    }

    /** Returns how many blocklets' results {@link #inOrder} may hold at once, the caller's included. */
    public int blockletsHeld() {
        return threads() + SPARE_BLOCKLETS + 1;
    }

    /** Moves the caller's scanner to the next zone that has matching rows, in any split, and selects them. */
    public boolean nextMatches() {
        ownQueue = ownQueue == null ? everyBlocklet() : ownQueue;
        while (!scanner.nextMatchesInBlocklet()) {
            if (!ownQueue.hasNext()) {
                return false;
            }
            scanner.open(ownQueue.nextLong());
        }
        return true;
    }

    /** Does some work on each blocklet that may match. Each call of the supplier gives the next result, and then null. */
    public <T> Supplier<@Nullable T> inOrder(Function<Scanner, @Nullable T> step) {
        return start(everyBlocklet(), threads() + SPARE_BLOCKLETS, step);
    }

    /** Does some work on each blocklet that may match, in no order. */
    public void forEachBlocklet(Consumer<Scanner> step) {
        forEachOf(everyBlocklet(), step);
    }

    /** As {@link #forEachBlocklet}, for the items of a {@link BlockletQueue}. */
    public void forEachOf(PrimitiveIterator.OfLong blocklets, Consumer<Scanner> step) {
        var unused = this.<Scanner>start(blocklets, Integer.MAX_VALUE, opened -> {
                    step.accept(opened);
                    return null;
                })
                .get();
    }

    private BlockletQueue everyBlocklet() {
        ReadAhead ahead = spansRemoteFiles() ? readAhead() : null;
        if (ahead != null) {
            ahead.reach(unanswered[0]);
        }
        return new BlockletQueue(this, Arrays.stream(unanswered).iterator());
    }

    private <T> Supplier<@Nullable T> start(
            PrimitiveIterator.OfLong blocklets, int mostAhead, Function<Scanner, @Nullable T> step) {
        if (threads() == 1) {
            return () -> {
                T result = null;
                while (result == null && blocklets.hasNext()) {
                    result = scanner.open(blocklets.nextLong()) ? step.apply(scanner) : null;
                }
                return result;
            };
        }
        OrderedWork<T> started = new OrderedWork<>(threads(), mostAhead, blocklets, (item, lane) -> {
            Scanner own = lane == 0 ? scanner : helpers.computeIfAbsent(lane, key -> new Scanner(this, lane));
            try {
                return own.open(item) ? step.apply(own) : null;
            } catch (RuntimeException e) {
                throw own.blame(e);
            } finally {
                collect(own);
            }
        });
        work = started;
        return started::next;
    }

    private void collect(Scanner from) {
        synchronized (counters) {
            counters.add(from.takeCounters());
        }
    }

    /** Returns a sorter that closes with this. */
    public synchronized ExternalSorter newSorter(Schema schema, RowOrder order, long budget) {
        spills = spills == null ? new SpillFolder(resources.spillFolder()) : spills;
        ExternalSorter sorter = new ExternalSorter(schema, order, spills, budget);
        sorters.add(sorter);
        return sorter;
    }

    /** Does some of the query's work, and returns its result only if no file that it read was written over. */
    public <T extends @Nullable Object> T confirmed(Supplier<T> step) {
        relation.checkOpen();
        T result;
        try {
            result = step.get();
        } catch (RuntimeException e) {
            splits.confirmUnchanged();
            throw CallbackFailure.unwrap(scanner.blame(e));
        }
        splits.confirmUnchanged();
        return result;
    }

    public void note(String text) {
        scanner.note(new Note(text));
    }

    private record Note(String get) implements Supplier<String> {}

    public ScanStats stats(long rowsReturned) {
        collect(scanner);
        Counters all = new Counters();
        synchronized (counters) {
            all.add(counters);
        }
        List<String> levels = new ArrayList<>(
                List.of(Counters.FILE_BOUNDS, Counters.KEY, Counters.BLOCKLET_BOUNDS, Counters.ZONE_BOUNDS));
        String level = source.level();
        if (level != null) {
            levels.add(0, level);
            Totals kept = candidateTotals();
            all.skip(
                    level,
                    source.totals().blocklets() - kept.blocklets(),
                    source.totals().zones() - kept.zones());
        }
        return all.toStats(
                source.totals(),
                levels,
                rowsReturned,
                scanner.filterOrder().stream().toList());
    }

    /** Stops the threads, and gives back the workspaces and files. Call it once. */
    @Override
    public void close() {
        if (work != null) {
            work.close();
        }
        if (readAhead != null) {
            readAhead.close();
        }
        scanner.leave();
        helpers.values().forEach(Scanner::leave);
        splits.close();
        sorters.forEach(ExternalSorter::close);
        if (spills != null) {
            spills.close();
        }
    }
}
