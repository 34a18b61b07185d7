package io.staffa.writer.internal;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.order.SpatialOrder;
import io.staffa.format.internal.spill.SpillFolder;
import io.staffa.format.internal.value.BatchChecks;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks what the user writes, and hands it to the stages that the options call for. */
public final class DefaultWriter implements StaffaWriter {
    private static final int PENDING_BYTES = 1 << 20;

    private enum State {
        OPEN,
        /** A stage failed, so rows may be missing. */
        FAILED,
        ENDED
    }

    private final Schema schema;
    private final Batch pending;
    private final Workers workers;
    private final SpillFolder spills;
    private final RowSink sink;
    private State state = State.OPEN;

    public DefaultWriter(Target target, Schema schema, WriterOptions options) {
        this.schema = schema;
        this.pending = new Batch(schema);
        FilePlan plan = FilePlan.of(schema, options, target);
        // The rows' sorter is still full while those of the file-wide indexes fill.
        long budget = options.memoryBudget() / (plan.indexes().fileWide().isEmpty() ? 1 : 2);
        this.workers = new Workers(options.threads());
        this.spills = new SpillFolder(options.spillFolder());
        Function<FilePlan, FileWriter> newFile = layout -> new FileWriter(
                target.create(), layout, workers, new FileIndexes(layout, spills, budget), options.progress());
        Function<FilePlan, RowSink> newSink = layout -> layout.sortKey().size() == 0
                ? newFile.apply(layout)
                : new SortingSink(layout, () -> newFile.apply(layout), spills, budget);
        SpatialOrder spatial = options.spatialOrder().map(SpatialOrder::parse).orElse(null);
        if (options.autoSort() || spatial != null) {
            // Fails now, rather than after all the input, if the file may not be written.
            target.create().close();
            this.sink = spatial == null
                    ? new AutoSortingSink(plan, newSink, spills)
                    : new SpatialSortingSink(plan, spatial, newFile, spills, budget);
        } else {
            this.sink = newSink.apply(plan);
        }
    }

    @Override
    public void writeRow(@Nullable Object... values) {
        checkOpen();
        pending.appendRow(values);
        int row = pending.rowCount() - 1;
        long bytes = pending.sizeInBytes();
        if (bytes >= PENDING_BYTES) {
            try {
                BatchChecks.checkLengths(pending, row, 1);
            } catch (StaffaException e) {
                pending.truncate(row);
                throw e;
            }
        }
        if (bytes >= PENDING_BYTES || row + 1 == ZONE_ROWS) {
            guarded(this::flushPending);
        }
    }

    @Override
    public void write(Batch batch) {
        checkOpen();
        BatchChecks.check(batch, schema);
        guarded(() -> {
            flushPending();
            sink.add(batch);
        });
    }

    @Override
    public void commit() {
        checkOpen();
        try {
            flushPending();
            sink.finish().publish();
        } finally {
            abort();
        }
    }

    @Override
    public void abort() {
        if (state != State.ENDED) {
            state = State.ENDED;
            try (workers;
                    spills;
                    sink) {
                pending.clear();
            }
        }
    }

    @Override
    public void close() {
        boolean forgotten = state == State.OPEN;
        abort();
        if (forgotten) {
            throw new IllegalStateException("The writer was closed without commit(), so no file was written");
        }
    }

    private void flushPending() {
        if (pending.rowCount() > 0) {
            sink.add(pending);
            pending.clear();
        }
    }

    private void guarded(Runnable step) {
        state = State.FAILED;
        step.run();
        state = State.OPEN;
    }

    private void checkOpen() {
        if (state != State.OPEN) {
            throw new IllegalStateException(
                    state == State.FAILED
                            ? "The writer failed earlier, and can only be closed"
                            : "The writer is closed");
        }
    }
}
