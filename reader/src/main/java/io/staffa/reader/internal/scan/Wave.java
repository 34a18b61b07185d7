package io.staffa.reader.internal.scan;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.internal.file.BlockletFetch;
import io.staffa.format.internal.file.StaffaFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Visits to scattered parts of remote files, whose requests are made side by side. Name the parts, {@link #start}, visit them
 * with any scanner, and close. It only spares waiting. A blocklet is named by its item of a {@link BlockletQueue}.
 */
public final class Wave implements AutoCloseable {
    private final Execution execution;
    private final Reads reads;
    private final List<Step<?>> steps = new ArrayList<>();
    private final Queue<SplitPlan> plans = new ConcurrentLinkedQueue<>();
    private final Queue<BlockletFetch> fetches = new ConcurrentLinkedQueue<>();

    Wave(Execution execution, int[] columns) {
        this.execution = execution;
        this.reads = new Reads(columns, /* needsEveryMatch= */ true, /* spareWholeBlocklets= */ false);
    }

    public void addFile(int position) {
        add(position, reads::locate);
    }

    /** Adds the bounds of a blocklet's zones. */
    public void addBounds(long item) {
        addIfMatching(item, (plan, wanted) -> {
            BlockletFetch fetch = fetchOf(plan, (int) item, 1);
            BitSet columns = reads.storedWithFilter(plan);
            fetch.headers(columns, columns, plan.keyRange != null);
            fetch.zoneStatistics(columns);
        });
    }

    /** Adds zones that are going to be filtered, of a blocklet whose bounds are known. */
    public void addZones(long item, BitSet zones) {
        addIfMatching(item, (plan, wanted) -> fetchOf(plan, (int) item, 1).pages(wanted.columns(), zones));
    }

    public void addBlocklet(long item) {
        addIfMatching(item, (plan, wanted) -> wanted.fetch(fetchOf(plan, (int) item, 1)));
    }

    /** Adds rows that are known, by their numbers in the file, whatever the filter says. */
    public void addRows(int position, long[] rows) {
        add(position, plan -> {
            StaffaFile file = plan.view.file();
            BitSet columns = reads.storedIn(plan.view);
            BlockletFetch.locate(file, columns);
            Map<Integer, BitSet> zones = new TreeMap<>();
            for (long row : rows) {
                int blocklet = file.footer().blockletOf(row);
                zones.computeIfAbsent(blocklet, first -> new BitSet())
                        .set((int) (row - file.blocklet(blocklet).firstRow()) / ZONE_ROWS);
            }
            Map<BlockletFetch, BitSet> parts = new LinkedHashMap<>();
            zones.forEach((blocklet, wanted) -> parts.put(fetchOf(plan, blocklet, zones.size()), wanted));
            parts.keySet().forEach(fetch -> fetch.headers(columns));
            parts.forEach((fetch, wanted) -> fetch.pages(columns, wanted));
        });
    }

    /** Returns once every request is under way. */
    public void start() {
        steps.stream().skip(1).forEach(Helpers.POOL::execute);
        steps.forEach(Step::await);
    }

    @Override
    public void close() {
        fetches.forEach(BlockletFetch::close);
        plans.forEach(execution.splits::release);
    }

    private void addIfMatching(long item, BiConsumer<SplitPlan, BlockletReads> requests) {
        add((int) (item >>> Integer.SIZE), plan -> {
            int blocklet = (int) item;
            if (blocklet >= plan.firstBlocklet && blocklet < plan.endBlocklet) {
                reads.locate(plan);
                BlockletReads wanted = BlockletReads.of(plan, blocklet, reads, true, Long.MAX_VALUE);
                if (wanted != null) {
                    requests.accept(plan, wanted);
                }
            }
        });
    }

    private void add(int position, Consumer<SplitPlan> requests) {
        steps.add(new Step<>(() -> {
            SplitPlan plan = execution.splits.acquire(position);
            plans.add(plan);
            requests.accept(plan);
            return null;
        }));
    }

    /** Takes how many blocklets share its step's part of the budget. */
    private BlockletFetch fetchOf(SplitPlan plan, int blocklet, int sharers) {
        long bytes = ReadAhead.budgetOf(execution.memoryBudget()) / steps.size() / sharers;
        BlockletFetch fetch =
                new BlockletFetch(plan.view.file(), blocklet, bytes, /* isAwaited= */ steps.size() * sharers == 1);
        fetches.add(fetch);
        return fetch;
    }
}
