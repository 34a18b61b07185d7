package io.staffa.reader.internal.scan;

import io.staffa.format.internal.file.BlockletFetch;
import io.staffa.format.internal.file.Workspace;
import java.lang.ref.Cleaner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the requests of a scan on remote storage ahead of its scanners, however few those are: it opens the next files, and
 * fetches the next blocklets, within a budget. It only spares waiting, so it leaves every fault for a scanner to meet.
 */
final class ReadAhead implements AutoCloseable {
    private static final long MOST_BYTES = 128 << 20;
    private static final int MOST_BLOCKLETS = 64;
    private static final int MOST_FILES = 16;

    /** A match costs two waits, in which the whole columns of some blocklets could have come. */
    private static final int BLOCKLETS_PER_FREQUENT_MATCH = 4;

    /** What all the scans of this process may yet hold ahead of their scanners. */
    private static final AtomicLong PROCESS_ROOM =
            new AtomicLong(Runtime.getRuntime().maxMemory() / 8);

    private static final Cleaner CLEANER = Cleaner.create();

    private final Execution execution;
    private final OpenSplits splits;
    private final Reads reads;
    private final long rowsWanted;
    private final long budget;

    /** The splits that the scan visits, in that order. */
    private final int[] positions;

    /** By index among the positions. Each holds its file open. */
    private final TreeMap<Integer, CompletableFuture<@Nullable SplitPlan>> files = new TreeMap<>();

    /** By the item of a {@link BlockletQueue}, with that index in place of the position. */
    private final TreeMap<Long, Fetching> fetches = new TreeMap<>();

    private final Map<Integer, Integer> indexes = new HashMap<>();
    private final Set<Step<?>> running = new HashSet<>();
    private final Cleaner.Cleanable emptying;
    private final Queue<Long> lackingOutput = new ArrayDeque<>();
    private long cursor;
    private long bytesHeld;
    private int entered;
    private int filesStarted;
    private boolean stopped;
    private int blockletsMatched;
    private boolean matchesOften;

    /** A blocklet that is under way. */
    static final class Fetching {
        final boolean hasOutput;
        private final SplitPlan plan;
        private final long item;
        private final long bytes;
        private final List<BlockletFetch> parts;
        private final Step<?> planning;
        private boolean isInUse;

        private Fetching(
                SplitPlan plan, long item, long bytes, boolean hasOutput, List<BlockletFetch> parts, Step<?> planning) {
            this.plan = plan;
            this.item = item;
            this.bytes = bytes;
            this.hasOutput = hasOutput;
            this.parts = parts;
            this.planning = planning;
        }

        private void free() {
            PROCESS_ROOM.addAndGet(bytes);
            parts.forEach(BlockletFetch::close);
        }
    }

    ReadAhead(Execution execution, int[] positions, Reads reads) {
        this.execution = execution;
        this.splits = execution.splits;
        this.positions = positions;
        this.reads = reads;
        this.rowsWanted = execution.rowsWanted();
        this.budget = budgetOf(execution.memoryBudget());
        // A result that is never closed must not keep its room from all later scans.
        Collection<Fetching> held = fetches.values();
        this.emptying = CLEANER.register(this, () -> {
            held.forEach(Fetching::free);
            held.clear();
        });
        for (int index = 0; index < positions.length; index++) {
            indexes.put(positions[index], index);
        }
    }

    static long budgetOf(long memoryBudget) {
        return Math.min(MOST_BYTES, memoryBudget / 4);
    }

    /** Hears that a scanner has come to a file, and opens those that follow. */
    void reach(int position) {
        Integer index = indexes.get(position);
        if (index != null) {
            openFrom(index).run();
        }
    }

    /** Returns the work on the first file, which is left to the scanner that waits for it. */
    private synchronized Runnable openFrom(int index) {
        Runnable own = () -> {};
        // A query that may stop early looks only as far ahead as it has come.
        int end = Math.min(
                positions.length,
                index + 1 + (rowsWanted == Long.MAX_VALUE ? MOST_FILES : Math.min(MOST_FILES, index)));
        for (filesStarted = Math.max(filesStarted, index); filesStarted < end && !stopped; filesStarted++) {
            int position = positions[filesStarted];
            boolean isOwn = filesStarted == index;
            Step<SplitPlan> opening = step(() -> open(position, isOwn));
            files.put(filesStarted, opening.result);
            if (isOwn) {
                own = opening;
            } else {
                var unused = opening.result.thenRun(this::advance);
                Helpers.POOL.execute(opening);
            }
        }
        cursor = Math.max(cursor, BlockletQueue.itemOf(index, 0));
        dropBefore(BlockletQueue.itemOf(index - 1, 0));
        return own;
    }

    /** Returns a blocklet's fetch once all its requests are under way, or null if it has none. Then {@link #leave} it. */
    @Nullable
    Fetching enter(SplitPlan plan, int blocklet) {
        Integer index = indexes.get(plan.position);
        if (index == null) {
            return null;
        }
        long item = BlockletQueue.itemOf(index, blocklet);
        reads.locate(plan);
        Fetching own;
        synchronized (this) {
            entered++;
            if (!stopped && !fetches.containsKey(item)) {
                cursor = Math.max(cursor, item + 1);
                start(plan, item, /* isAwaited= */ true);
            }
            own = fetches.get(item);
            if (own != null) {
                own.isInUse = true;
            }
            advance();
        }
        if (own != null) {
            own.planning.await();
        }
        return own;
    }

    synchronized void leave(Fetching fetch) {
        drop(fetch);
        advance();
    }

    /** Hears of a match whose columns were not foreseen. If those are frequent, the columns are worth reading ahead. */
    synchronized void noteMatch(boolean isFirstInBlocklet) {
        blockletsMatched += isFirstInBlocklet ? 1 : 0;
        if (!matchesOften
                && (!isFirstInBlocklet
                        || (blockletsMatched > 1 && blockletsMatched * BLOCKLETS_PER_FREQUENT_MATCH >= entered))) {
            matchesOften = true;
            fetches.values().stream().filter(fetch -> !fetch.hasOutput).forEach(fetch -> lackingOutput.add(fetch.item));
            advance();
        }
    }

    @Override
    public void close() {
        List<Step<?>> waited;
        synchronized (this) {
            stopped = true;
            emptying.clean();
            waited = List.copyOf(running);
        }
        // The files must not be given back under them.
        waited.forEach(Step::await);
    }

    private synchronized void advance() {
        while (!stopped
                && addOutput()
                && fetches.size()
                        < (rowsWanted == Long.MAX_VALUE ? MOST_BLOCKLETS : Math.min(MOST_BLOCKLETS, entered))) {
            int index = (int) (cursor >>> Integer.SIZE);
            CompletableFuture<@Nullable SplitPlan> opening = files.get(index);
            SplitPlan plan = opening == null ? null : opening.getNow(null);
            // A file's indexes may leave next to nothing of it.
            if (plan == null
                    || (!plan.prepared
                            && !plan.asked
                            && !plan.condition.isTrue()
                            && !plan.view.file().indexes().isEmpty())) {
                return;
            }
            int blocklet = Math.max((int) cursor, plan.firstBlocklet);
            if (plan.answered || blocklet >= plan.endBlocklet) {
                cursor = BlockletQueue.itemOf(index + 1, 0);
            } else if (start(plan, BlockletQueue.itemOf(index, blocklet), /* isAwaited= */ false)) {
                cursor = BlockletQueue.itemOf(index, blocklet + 1);
            } else {
                return;
            }
        }
    }

    /** Starts a fetch, or adds the answer's columns to one. Returns false if that needs more room than there is. */
    private boolean start(SplitPlan plan, long item, boolean isAwaited) {
        try {
            Fetching earlier = fetches.get(item);
            BlockletReads wanted = BlockletReads.of(plan, (int) item, reads, matchesOften, rowsWanted);
            long bytes = wanted == null ? 0 : Math.min(budget, wanted.estimatedBytes());
            long more = bytes - (earlier == null ? 0 : earlier.bytes);
            if (!isAwaited && more > Math.max(0, Math.min(budget - bytesHeld, PROCESS_ROOM.get()))) {
                return false;
            }
            if (wanted != null && bytes > 0) {
                BlockletFetch fetch = new BlockletFetch(plan.view.file(), (int) item, budget, isAwaited);
                Step<?> before = earlier == null ? null : earlier.planning;
                Step<?> planning = step(() -> {
                    Optional.ofNullable(before).ifPresent(Step::await);
                    wanted.fetch(fetch);
                    return null;
                });
                List<BlockletFetch> parts = new ArrayList<>(earlier == null ? List.of() : earlier.parts);
                parts.add(fetch);
                fetches.put(item, new Fetching(plan, item, bytes, wanted.hasOutput(), parts, planning));
                if (!isAwaited) {
                    Helpers.POOL.execute(planning);
                }
                bytesHeld += more;
                PROCESS_ROOM.addAndGet(-more);
            }
            return true;
        } catch (RuntimeException leftForTheScanner) {
            stopped = true;
            return false;
        }
    }

    /** Adds the answer's columns to the fetches that began without them, and returns whether there was room for all. */
    private boolean addOutput() {
        while (!lackingOutput.isEmpty()) {
            Fetching fetch = fetches.get(lackingOutput.element());
            if (fetch != null && !fetch.isInUse && !start(fetch.plan, fetch.item, /* isAwaited= */ false)) {
                return false;
            }
            lackingOutput.remove();
        }
        return true;
    }

    /** A scanner asks its own file's indexes, unless it can answer without them. */
    private SplitPlan open(int position, boolean isOwn) {
        SplitPlan plan = splits.acquire(position);
        reads.locate(plan);
        if (!isOwn && !plan.view.file().indexes().isEmpty()) {
            Workspace workspace = plan.view.shape().takeWorkspace(plan.view.file());
            try {
                plan.askIndexes(workspace, execution);
            } finally {
                plan.view.shape().giveBack(workspace);
            }
        }
        return plan;
    }

    /** Lets go of the files before an item's, and of what no scanner has come for in them. */
    private void dropBefore(long item) {
        List.copyOf(fetches.headMap(item).values()).stream()
                .filter(fetch -> !fetch.isInUse)
                .forEach(this::drop);
        Map<Integer, CompletableFuture<@Nullable SplitPlan>> passed = files.headMap((int) (item >> Integer.SIZE));
        passed.values().removeIf(opening -> {
            SplitPlan plan = opening.getNow(null);
            if (plan != null) {
                splits.release(plan);
            }
            return opening.isDone();
        });
    }

    private void drop(Fetching fetch) {
        if (fetches.remove(fetch.item) != null) {
            bytesHeld -= fetch.bytes;
            fetch.free();
        }
    }

    private <T> Step<T> step(Supplier<@Nullable T> work) {
        Step<T> step = new Step<>(work);
        running.removeIf(other -> other.result.isDone());
        running.add(step);
        return step;
    }
}
