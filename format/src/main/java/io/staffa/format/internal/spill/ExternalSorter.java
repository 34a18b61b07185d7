package io.staffa.format.internal.spill;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.RowCutter;
import io.staffa.format.internal.Workers;
import io.staffa.format.internal.sort.RowOrder;
import java.util.ArrayList;
import java.util.List;

/** A stable sort in bounded memory: full buffers spill as sorted runs, which are then merged. */
public final class ExternalSorter implements AutoCloseable {
    public static final long MOST_BUFFER_BYTES = 1 << 30;

    /** A piece fits a core's cache, unless that would leave each column only a few values. */
    private static final long PIECE_BYTES = 2 << 20;

    private static final long LEAST_PIECE_BYTES_PER_COLUMN = 16 << 10;

    /** A key and one wide column stay under half of G1's smallest region, past which an array takes all of it. */
    private static final long MOST_PIECE_BYTES_PER_COLUMN = 224 << 10;

    private static final int LEAST_PIECES_IN_BUDGET = 24;

    /** Below this, starting a run's file takes more memory than its rows do. */
    private static final long LEAST_BUFFER_BYTES = 16 << 10;

    private static final int MOST_RUNS_AT_ONCE = 128;

    /** A merge holds each run's block as bytes and as vectors, and may copy those twice. */
    private static final int COPIES_OF_A_BLOCK = 4;

    private static final int LEAST_BLOCKS_IN_BUDGET = 32;
    private final Schema schema;
    private final RowOrder order;
    private final SpillFolder spills;
    private final long budget;
    private final long pieceBytes;
    private final RowCutter cutter;
    private final List<Run> runs = new ArrayList<>();
    private final Workers workers;
    private Batch buffer;
    private Pieces held;
    private Batches output = () -> null;
    private long widestBlock = 1;

    public ExternalSorter(Schema schema, RowOrder order, SpillFolder spills, long budget) {
        this(schema, order, spills, budget, Workers.NONE);
    }

    public ExternalSorter(Schema schema, RowOrder order, SpillFolder spills, long budget, Workers workers) {
        this.schema = schema;
        this.order = order;
        this.spills = spills;
        this.budget = Math.max(LEAST_BUFFER_BYTES, budget);
        this.workers = workers;
        this.buffer = new Batch(schema);
        this.held = new Pieces(schema, order, workers);
        int columns = schema.positionCount();
        long usual = Math.max(
                LEAST_PIECE_BYTES_PER_COLUMN * columns, Math.min(PIECE_BYTES, MOST_PIECE_BYTES_PER_COLUMN * columns));
        this.pieceBytes = Math.max(LEAST_BUFFER_BYTES, Math.min(usual, budget / LEAST_PIECES_IN_BUDGET));
        this.cutter = new RowCutter(Integer.MAX_VALUE, pieceBytes);
    }

    /** Takes over sorted rows that come before any that are added. */
    public void addRun(Run run) {
        runs.add(run);
    }

    public void add(Batch rows) {
        cutter.fill(rows, () -> buffer, this::holdBuffer);
    }

    private void holdBuffer() {
        if (buffer.sizeInBytes() > 2 * pieceBytes) {
            // A copy of a huge row would save little, and the buffer would stay as large.
            held.adopt(buffer);
            buffer = new Batch(schema);
        } else {
            buffer = held.add(buffer);
        }
        if (!held.fits(budget)) {
            runs.add(spill(takeHeld()));
        }
    }

    private Batches takeHeld() {
        Pieces rows = held;
        held = new Pieces(schema, order, workers);
        return rows.sorted();
    }

    public boolean hasSpilled() {
        return !runs.isEmpty();
    }

    /** Ends the adding, and returns every row, in order. They close with this. */
    public Batches finish() {
        if (buffer.rowCount() > 0) {
            held.adopt(buffer);
        }
        buffer = new Batch(schema);
        // Unless only a few runs are to be merged, they need the memory of the last rows.
        if (!held.isEmpty() && runs.size() > Math.min(MOST_RUNS_AT_ONCE, fanIn() / 8)) {
            runs.add(spill(takeHeld()));
        }
        Batches last = takeHeld();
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

    @Override
    public void close() {
        output.close();
        output = () -> null;
        held = new Pieces(schema, order, workers);
        runs.forEach(Run::close);
        runs.clear();
    }
}
