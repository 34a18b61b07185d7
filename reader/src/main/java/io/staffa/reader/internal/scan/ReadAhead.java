package io.staffa.reader.internal.scan;

import io.staffa.format.internal.file.BlockletFetch;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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

    /** What all the scans of this process may yet hold ahead of their scanners. */
    private static final AtomicLong PROCESS_ROOM =
            new AtomicLong(Runtime.getRuntime().maxMemory() / 8);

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
    private long cursor;
    private long bytesHeld;
    private int entered;
    private int filesStarted;
    private boolean stopped;
    private volatile boolean matchesOften;

    /** A blocklet that is under way. */
    static final class Fetching {
        final boolean hasOutput;
        private final long item;
        private final long bytes;
        private final BlockletFetch parts;
        private final Step<?> planning;
        private boolean isInUse;

        private Fetching(long item, long bytes, boolean hasOutput, BlockletFetch parts, Step<?> planning) {
            this.item = item;
            this.bytes = bytes;
            this.hasOutput = hasOutput;
            this.parts = parts;
            this.planning = planning;
        }
    }

    ReadAhead(OpenSplits splits, int[] positions, Reads reads, long rowsWanted, long memoryBudget) {
        this.splits = splits;
        this.positions = positions;
        this.reads = reads;
        this.rowsWanted = rowsWanted;
        this.budget = budgetOf(memoryBudget);
        for (int index = 0; index < positions.length; index++) {
            indexes.put(positions[index], index);
        }
    }

    static long budgetOf(long memoryBudget) {
        return Math.min(MOST_BYTES, memoryBudget / 4);
    }

    /** Hears that a scanner has come to a file, and opens those that follow. */
    void reach(SplitPlan plan) {
        Integer index = indexes.get(plan.position);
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
            Step<SplitPlan> opening = step(() -> open(position));
            files.put(filesStarted, opening.result);
            var unused = opening.result.thenRun(this::advance);
            if (filesStarted == index) {
                own = opening;
            } else {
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
            if (cursor <= item && !stopped) {
                cursor = item + 1;
                start(plan, item, Long.MAX_VALUE, /* isAwaited= */ true);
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

    /** Hears that a filter keeps enough rows for the columns of the answer to be worth reading ahead. */
    void noteFrequentMatches() {
        matchesOften = true;
    }

    @Override
    public void close() {
        List<Step<?>> waited;
        synchronized (this) {
            stopped = true;
            List.copyOf(fetches.values()).forEach(this::drop);
            waited = List.copyOf(running);
        }
        // The files must not be given back under them.
        waited.forEach(Step::await);
    }

    private synchronized void advance() {
        while (!stopped
                && fetches.size()
                        < (rowsWanted == Long.MAX_VALUE ? MOST_BLOCKLETS : Math.min(MOST_BLOCKLETS, entered))) {
            int index = (int) (cursor >>> Integer.SIZE);
            CompletableFuture<@Nullable SplitPlan> opening = files.get(index);
            SplitPlan plan = opening == null ? null : opening.getNow(null);
            // Only a scanner can ask a file's indexes, which may leave next to nothing of it.
            if (plan == null
                    || (!plan.prepared
                            && !plan.condition.isTrue()
                            && !plan.view.file().indexes().isEmpty())) {
                return;
            }
            int blocklet = Math.max((int) cursor, plan.firstBlocklet);
            if (plan.answered || blocklet >= plan.endBlocklet) {
                cursor = BlockletQueue.itemOf(index + 1, 0);
            } else if (start(
                    plan,
                    BlockletQueue.itemOf(index, blocklet),
                    Math.max(0, Math.min(budget - bytesHeld, PROCESS_ROOM.get())),
                    /* isAwaited= */ false)) {
                cursor = BlockletQueue.itemOf(index, blocklet + 1);
            } else {
                return;
            }
        }
    }

    /** Returns false if the blocklet needs more room than there is. */
    private boolean start(SplitPlan plan, long item, long room, boolean isAwaited) {
        try {
            BlockletReads wanted = BlockletReads.of(plan, (int) item, reads, matchesOften, rowsWanted);
            long bytes = wanted == null ? 0 : Math.min(budget, wanted.estimatedBytes());
            if (wanted != null && bytes > 0 && bytes <= room) {
                BlockletFetch parts = new BlockletFetch(plan.view.file(), (int) item, budget, isAwaited);
                Step<?> planning = step(() -> {
                    wanted.fetch(parts);
                    return null;
                });
                fetches.put(item, new Fetching(item, bytes, wanted.hasOutput(), parts, planning));
                if (!isAwaited) {
                    Helpers.POOL.execute(planning);
                }
                bytesHeld += bytes;
                PROCESS_ROOM.addAndGet(-bytes);
            }
            return bytes <= room;
        } catch (RuntimeException leftForTheScanner) {
            stopped = true;
            return false;
        }
    }

    private SplitPlan open(int position) {
        SplitPlan plan = splits.acquire(position);
        reads.locate(plan);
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
            PROCESS_ROOM.addAndGet(fetch.bytes);
            fetch.parts.close();
        }
    }

    private <T> Step<T> step(Supplier<@Nullable T> work) {
        Step<T> step = new Step<>(work);
        running.removeIf(other -> other.result.isDone());
        running.add(step);
        return step;
    }
}
