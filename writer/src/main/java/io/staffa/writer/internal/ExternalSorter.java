package io.staffa.writer.internal;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.RowCutter;
import io.staffa.format.internal.file.StoredColumns;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.storage.OutputFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** A stable sort in bounded memory: full buffers spill as sorted runs, which are then merged. */
final class ExternalSorter implements AutoCloseable {
    /** Sorting needs about this much per row: keys and positions, twice, and a column's ranks. */
    private static final int SORT_BYTES_PER_ROW = 32;
    /** Vectors grow by half, and hold the old array and the new while they do. */
    static final double GROWTH_SLACK = 1.75;

    /** Below this, starting a run's file takes more memory than its rows do. */
    private static final long LEAST_BUFFER_BYTES = 16 << 10;

    static final long MOST_BUFFER_BYTES = 1 << 30;
    private static final int MOST_RUNS_AT_ONCE = 128;
    private static final int READER_BYTES_PER_COLUMN = 96 << 10;
    private static final long SLICE_BYTES = 4 << 20;
    private static final int SLICE_BYTES_PER_ROW = 16;

    private final Schema schema;
    private final RowOrder order;
    private final SpillFolder spills;
    private final long budget;
    private final RowCutter cutter;
    private final List<OutputFile> runs = new ArrayList<>();
    private final List<OutputFile> opened = new ArrayList<>();
    private Batch buffer;
    private long widestZone;

    ExternalSorter(Schema schema, RowOrder order, SpillFolder spills, long budget) {
        this.schema = schema;
        this.order = order;
        this.spills = spills;
        this.budget = budget;
        this.buffer = new Batch(schema);
        double rowBytes = (double) Long.BYTES * schema.size();
        long bytes = (long) (budget * rowBytes / (rowBytes * GROWTH_SLACK + SORT_BYTES_PER_ROW));
        this.cutter =
                new RowCutter(Integer.MAX_VALUE, Math.max(LEAST_BUFFER_BYTES, Math.min(MOST_BUFFER_BYTES, bytes)));
    }

    /** Takes over a sorted file whose rows come before any that are added. */
    void addRun(OutputFile run) {
        runs.add(run);
        opened.add(run);
    }

    void add(Batch rows) {
        cutter.fill(rows, () -> buffer, () -> runs.add(spill(this::drainBuffer)));
    }

    /** Hands over every row, in order. */
    void finish(Consumer<Batch> target) {
        if (runs.isEmpty()) {
            drainBuffer(target);
            buffer = new Batch(schema);
            return;
        }

        if (runs.size() <= Math.min(MOST_RUNS_AT_ONCE, budget / 8 / bytesPerRun())) {
            // So few readers fit beside the last rows, which then need not go to disk and back.
            RunMerger.merge(runs, slices(buffer, order.sort(buffer)), schema, order, target);
            buffer = new Batch(schema);
            return;
        }
        if (buffer.rowCount() > 0) {
            runs.add(spill(this::drainBuffer));
        }
        buffer = new Batch(schema);

        int fanIn = (int) Math.max(2, Math.min(MOST_RUNS_AT_ONCE, budget / bytesPerRun()));
        for (int next = 0; runs.size() > fanIn; next++) {
            next = next + 1 >= runs.size() ? 0 : next;
            // The last merge of a pass takes only as many runs as must go.
            List<OutputFile> group =
                    runs.subList(next, Math.min(runs.size(), next + Math.min(fanIn, runs.size() - fanIn + 1)));
            OutputFile merged = spill(run -> RunMerger.merge(group, Collections.emptyIterator(), schema, order, run));
            group.forEach(OutputFile::close);
            group.clear();
            runs.add(next, merged);
        }
        RunMerger.merge(runs, Collections.emptyIterator(), schema, order, target);
    }

    private long bytesPerRun() {
        return (long) READER_BYTES_PER_COLUMN * new StoredColumns(schema).size() + 3 * widestZone;
    }

    private OutputFile spill(Consumer<Consumer<Batch>> rows) {
        FileWriter run = spills.newFile(schema);
        try {
            rows.accept(run::add);
            OutputFile file = run.finish();
            // Gives up the descriptor until the run is merged: there may be more runs than a process may hold open.
            file.readBack().close();
            opened.add(file);
            return file;
        } catch (RuntimeException | Error e) {
            run.close();
            throw e;
        }
    }

    private void drainBuffer(Consumer<Batch> target) {
        long rowBytes = rowBytesOf(buffer);
        widestZone = Math.max(widestZone, Math.min(FilePlan.SPILL_BLOCKLET_BYTES, rowBytes * ZONE_ROWS));
        gather(buffer, order.sort(buffer), target);
        buffer.clear();
    }

    private static long rowBytesOf(Batch rows) {
        return rows.sizeInBytes() / Math.max(1, rows.rowCount()) + 1;
    }

    /** Hands over the rows at some positions, a slice at a time. */
    static void gather(Batch rows, int[] positions, Consumer<Batch> target) {
        slices(rows, positions).forEachRemaining(target);
    }

    /** Each slice is valid until the next is taken. */
    private static Iterator<Batch> slices(Batch rows, int[] positions) {
        // A long slice stays in one column for long enough to find it cached, and takes memory that the sort freed.
        long sliceBytes = Math.max(SLICE_BYTES, (long) positions.length * SLICE_BYTES_PER_ROW);
        int step = (int) Math.max(1, Math.min(positions.length, sliceBytes / rowBytesOf(rows)));
        Batch slice = new Batch(rows.schema());
        return new Iterator<>() {
            private int from;

            @Override
            public boolean hasNext() {
                return from < positions.length;
            }

            @Override
            public Batch next() {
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
        opened.forEach(OutputFile::close);
    }
}
