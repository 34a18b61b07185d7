package io.staffa.writer.internal;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.Workers;
import io.staffa.format.internal.order.SpatialOrder;
import io.staffa.format.internal.spill.SpillFolder;
import io.staffa.writer.WriterOptions;
import java.util.function.Function;

/** Writes one file, through the stages that the options call for. */
public final class DefaultWriter extends CheckingWriter {
    private final Workers workers;
    private final SpillFolder spills;
    private final RowSink sink;

    public DefaultWriter(Target target, Schema schema, WriterOptions options) {
        this(target, schema, options, workersFor(options), SpareBlocklets.NONE);
    }

    /** Closes the workers when it ends, so those that others use too must be {@linkplain Workers#lend lent}. */
    public DefaultWriter(Target target, Schema schema, WriterOptions options, Workers workers, SpareBlocklets spares) {
        super(schema);
        FilePlan plan = FilePlan.of(schema, options, target);
        // The rows' sorter is still full while those of the file-wide indexes fill.
        long budget = options.memoryBudget() / (plan.indexes().fileWide().isEmpty() ? 1 : 2);
        this.workers = workers;
        this.spills = new SpillFolder(options.spillFolder());
        Function<FilePlan, FileWriter> newFile = layout -> new FileWriter(
                target.create(), layout, workers, new FileIndexes(layout, spills, budget), options.progress(), spares);
        Function<FilePlan, RowSink> newSink = layout -> layout.sortKey().size() == 0
                ? newFile.apply(layout)
                : new SortingSink(layout, () -> newFile.apply(layout), spills, budget, workers);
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

    public static Workers workersFor(WriterOptions options) {
        return new Workers(options.threads(), "staffa-writer");
    }

    @Override
    protected void add(Batch rows) {
        sink.add(rows);
    }

    @Override
    protected void complete() {
        sink.finish().publish();
    }

    @Override
    protected void release() {
        try (workers;
                spills) {
            sink.close();
        }
    }
}
