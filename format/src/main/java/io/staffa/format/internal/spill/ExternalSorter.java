package io.staffa.format.internal.spill;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.RowCutter;
import io.staffa.format.internal.sort.RowOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stable sort in bounded memory: full buffers spill as sorted runs, which are then merged. */
public final class ExternalSorter implements AutoCloseable {
    /** Vectors grow by half, and hold the old array and the new while they do. */
    public static final double GROWTH_SLACK = 1.75;

    public static final long MOST_BUFFER_BYTES = 1 << 30;

    /** Sorting needs about this much per row: keys and positions, twice, and a column's ranks. */
    private static final int SORT_BYTES_PER_ROW = 32;

    /** Below this, starting a run's file takes more memory than its rows do. */
    private static final long LEAST_BUFFER_BYTES = 16 << 10;

    private static final int MOST_RUNS_AT_ONCE = 128;

    /** A merge holds each run's block as bytes and as vectors, and may copy those twice. */
    private static final int COPIES_OF_A_BLOCK = 4;

    private static final int LEAST_BLOCKS_IN_BUDGET = 32;
    private static final long SLICE_BYTES_PER_COLUMN = 256 << 10;
    private static final long WIDE_SLICE_BYTES = 4 << 20;
    private static final int SLICE_BYTES_PER_ROW = 16;

    private final Schema schema;
    private final RowOrder order;
    private final SpillFolder spills;
    private final long budget;
    private final RowCutter cutter;
    private final List<Run> runs = new ArrayList<>();
    private Batch buffer;
    private Batches output = () -> null;
    private long widestBlock = 1;

    public ExternalSorter(Schema schema, RowOrder order, SpillFolder spills, long budget) {
        this.schema = schema;
        this.order = order;
        this.spills = spills;
        this.budget = Math.max(LEAST_BUFFER_BYTES, budget);
        this.buffer = new Batch(schema);
        double rowBytes = (double) Long.BYTES * schema.size();
        long bytes = (long) ((double) budget * rowBytes / (rowBytes * GROWTH_SLACK + SORT_BYTES_PER_ROW));
        this.cutter =
                new RowCutter(Integer.MAX_VALUE, Math.max(LEAST_BUFFER_BYTES, Math.min(MOST_BUFFER_BYTES, bytes)));
    }

    /** Takes over sorted rows that come before any that are added. */
    public void addRun(Run run) {
        runs.add(run);
    }

    public void add(Batch rows) {
        cutter.fill(rows, () -> buffer, this::spillBuffer);
    }

    public boolean hasSpilled() {
        return !runs.isEmpty();
    }

    /** Ends the adding, and returns every row, in order. They close with this. */
    public Batches finish() {
        // Unless only a few runs are to be merged, they need the memory of the last rows.
        if (buffer.rowCount() > 0 && runs.size() > Math.min(MOST_RUNS_AT_ONCE, fanIn() / 8)) {
            spillBuffer();
        }
        Batches last = slices(buffer.rowCount() == 0 ? new Batch(schema) : buffer, order.sort(buffer));
        buffer = new Batch(schema);
        int fanIn = (int) Math.max(2, Math.min(MOST_RUNS_AT_ONCE, fanIn()));
        for (int next = 0; runs.size() > fanIn; next++) {
            next = next + 1 >= runs.size() ? 0 : next;
            // The last merge of a pass takes only as many runs as must go.
            List<Run> group =
                    runs.subList(next, Math.min(runs.size(), next + Math.min(fanIn, runs.size() - fanIn + 1)));
            Run merged = spill(new RunMerger(group, () -> null, schema, order));
            group.forEach(Run::close);
            group.clear();
            runs.add(next, merged);
        }
        output = runs.isEmpty() ? last : new RunMerger(runs, last, schema, order);
        return output;
    }

    private long fanIn() {
        return budget / (COPIES_OF_A_BLOCK * widestBlock);
    }

    private void spillBuffer() {
        runs.add(spill(slices(buffer, order.sort(buffer))));
        buffer.clear();
    }

    private Run spill(Batches rows) {
        try (rows) {
            SpillFile run = spills.newFile(schema, budget / LEAST_BLOCKS_IN_BUDGET);
            try {
                rows.drainTo(run::add);
                run.finish();
            } catch (RuntimeException | Error e) {
                run.close();
                throw e;
            }
            widestBlock = Math.max(widestBlock, run.widestBlock());
            return run;
        }
    }

    /** Returns the rows at some positions, a slice at a time. */
    public static Batches slices(Batch rows, int[] positions) {
        // A long slice stays in one column for long enough to find it cached, and takes memory that the sort freed.
        long sliceBytes = Math.max(
                Math.min(
                        WIDE_SLICE_BYTES, SLICE_BYTES_PER_COLUMN * rows.schema().size()),
                (long) positions.length * SLICE_BYTES_PER_ROW);
        long rowBytes = rows.sizeInBytes() / Math.max(1, rows.rowCount()) + 1;
        int step = (int) Math.max(1, Math.min(positions.length, sliceBytes / rowBytes));
        Batch slice = new Batch(rows.schema());
        return new Batches() {
            private int from;

            @Override
            public @Nullable Batch next() {
                if (from == positions.length) {
                    return null;
                }
                int count = Math.min(step, positions.length - from);
                slice.clear();
                slice.appendRows(rows, positions, from, count);
                from += count;
                return slice;
            }
        };
    }

    @Override
    public void close() {
        output.close();
        output = () -> null;
        runs.forEach(Run::close);
        runs.clear();
    }
}
