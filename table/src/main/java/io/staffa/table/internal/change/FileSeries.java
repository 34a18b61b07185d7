package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.internal.Futures;
import io.staffa.format.internal.Workers;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.Layout;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import io.staffa.writer.internal.DefaultWriter;
import io.staffa.writer.internal.SpareBlocklets;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Writes a table's files one after another. Where memory allows, a large one is finished while the next one fills. */
final class FileSeries implements AutoCloseable {
    /** A budget of this size comes with a heap that has room for the blocklets of two writers. */
    private static final long LEAST_OVERLAPPED_BUDGET = 256 << 20;

    private static final int LEAST_OVERLAPPED_ROWS = 1 << 14;

    private final Drafts drafts;
    private final Layout layout;
    private final WriterOptions options;
    private final ObjIntConsumer<String> taker;
    private final Workers workers;
    private final boolean overlaps;
    private final SpareBlocklets spares;
    private final Batch slice;
    private @Nullable Draft filling;
    private @Nullable Draft ending;
    private @Nullable Future<?> commit;

    private static final class Draft implements AutoCloseable {
        final String name;
        final int partition;
        final StaffaWriter writer;
        long rows;

        Draft(String name, int partition, StaffaWriter writer) {
            this.name = name;
            this.partition = partition;
            this.writer = writer;
        }

        synchronized void commit() {
            writer.commit();
        }

        /** Waits for a commit under way, so that no file appears after the drafts have been cleared away. */
        @Override
        public synchronized void close() {
            writer.abort();
        }
    }

    /**
     * Takes the resources of the whole write, and leaves half their memory to where the rows come from. The taker gets
     * each finished file's name and partition, in order and on the caller's thread.
     */
    FileSeries(Drafts drafts, Layout layout, WriterOptions resources, ObjIntConsumer<String> taker) {
        this.overlaps = resources.threads() > 1 && resources.memoryBudget() >= LEAST_OVERLAPPED_BUDGET;
        this.drafts = drafts;
        this.layout = layout;
        this.options = layout.fileOptions(halved(overlaps ? halved(resources) : resources));
        this.taker = taker;
        this.workers = DefaultWriter.workersFor(resources);
        this.spares = overlaps ? new SpareBlocklets() : SpareBlocklets.NONE;
        this.slice = new Batch(layout.schema());
    }

    static WriterOptions halved(WriterOptions resources) {
        return resources.memoryBudget(Math.max(1, resources.memoryBudget() / 2));
    }

    /** Returns the threads of the whole write, which end with this. */
    Workers workers() {
        return workers;
    }

    /** Adds some rows to the file that is open, or to a new one if that is another partition's. */
    void add(int partition, Batch rows, int from, int count) {
        if (filling != null && filling.partition != partition) {
            endFile();
        }
        if (filling == null) {
            String name = drafts.newName(Drafts.DATA_ENDING);
            filling = new Draft(name, partition, drafts.create(name, layout.schema(), options, workers, spares));
        }
        if (count == rows.rowCount()) {
            filling.writer.write(rows);
        } else {
            slice.clear();
            slice.appendRange(rows, from, count);
            filling.writer.write(slice);
        }
        filling.rows += count;
    }

    /** Has the next rows go to a new file. */
    void endFile() {
        Draft full = filling;
        if (full != null) {
            awaitCommit();
            ending = full;
            filling = null;
            Workers thread = overlaps && full.rows >= LEAST_OVERLAPPED_ROWS ? workers : Workers.NONE;
            commit = thread.submit(Executors.callable(full::commit));
            if (!thread.isParallel()) {
                awaitCommit();
            }
        }
    }

    void finish() {
        endFile();
        awaitCommit();
    }

    private void awaitCommit() {
        if (ending != null && commit != null) {
            Draft done = ending;
            Futures.await(commit);
            ending = null;
            taker.accept(done.name, done.partition);
        }
    }

    @Override
    public void close() {
        Draft first = ending;
        try (workers;
                first) {
            if (filling != null) {
                filling.close();
            }
        }
    }
}
