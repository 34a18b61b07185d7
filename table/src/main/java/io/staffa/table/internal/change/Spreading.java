package io.staffa.table.internal.change;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spill.ExternalSorter;
import io.staffa.format.internal.spill.SpillFolder;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.table.internal.partition.HashPartitioner;
import io.staffa.table.internal.partition.Partitioner;
import io.staffa.table.internal.partition.Partitioning;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import io.staffa.writer.internal.CheckingWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Spreads rows over several files, and encodes each row once. Rows wait, in memory or spilled, only until it is known
 * which file each goes to and in what order.
 */
final class Spreading extends CheckingWriter implements Staging {
    private record Written(String name, int partition) {}

    private final Drafts drafts;
    private final Layout layout;
    private final int filesAsked;
    private final long expectedRows;
    private final WriterOptions resources;

    /** Rows are held by two stages at once: one that empties, and one that fills. */
    private final WriterOptions half;

    private final @Nullable Partitioning partitioning;
    private final List<Written> written = new ArrayList<>();
    private final FileSeries series;
    private final SpillFolder spills;
    private final ExternalSorter held;
    private final SizeEstimate size;
    private @Nullable KeySample sample;
    private @Nullable Regrouping regrouping;

    /** Takes the rows as they come, once they need not be held. */
    private @Nullable Consumer<Batch> onward;

    private int parts;

    Spreading(Drafts drafts, Layout layout, int filesAsked, WriterOptions resources, long expectedRows) {
        super(layout.schema());
        // Refuses options that do not suit the schema now, rather than after all the rows.
        layout.check();
        this.drafts = drafts;
        this.layout = layout;
        this.filesAsked = filesAsked;
        this.parts = filesAsked;
        this.expectedRows = expectedRows;
        this.resources = resources;
        this.half = FileSeries.halved(resources);
        this.partitioning = layout.partitioning();
        this.series = new FileSeries(
                drafts, layout, resources, (name, partition) -> written.add(new Written(name, partition)));
        this.spills = new SpillFolder(resources.spillFolder());
        this.size = new SizeEstimate(layout.schema(), filesAsked == 0);
        boolean sorts = layout.partitionsFollowKey();
        RowOrder order = sorts ? RowOrder.bind(layout.sortKey(), layout.schema()) : RowOrder.NONE;
        this.held = new ExternalSorter(
                layout.schema(), order, spills, (sorts ? lastStage() : half).memoryBudget(), series.workers());
        if (partitioning != null && !layout.isHashed()) {
            sample = new KeySample(layout.schema().select(partitioning.names()), filesAsked, resources.memoryBudget());
        } else if (layout.isHashed() && filesAsked > 0) {
            onward = regroup(new HashPartitioner(filesAsked), lastStage())::add;
        }
    }

    /** Returns the resources of a stage that only the files' writers come after. They sort only for some layouts. */
    private WriterOptions lastStage() {
        return layout.indexes().isEmpty()
                        && layout.toOptions().layout().spatialOrder().isEmpty()
                ? resources
                : half;
    }

    private Regrouping regroup(Partitioner partitioner, WriterOptions share) {
        regrouping = new Regrouping(
                layout.schema(),
                requireNonNull(partitioning).names(),
                partitioner,
                layout.sortKey(),
                share,
                series.workers());
        return regrouping;
    }

    @Override
    protected void add(Batch rows) {
        size.add(rows);
        if (sample != null) {
            sample.add(Schemas.view(rows, requireNonNull(partitioning).names()));
        }
        if (onward == null && partitioning == null && expectedRows >= 0 && !size.needsRows()) {
            settleParts(expectedRows);
            onward = new Shares(series, Shares.even(expectedRows, parts), Long.MAX_VALUE);
            held.finish().drainTo(onward);
        }
        if (onward == null) {
            held.add(rows);
        } else {
            onward.accept(rows);
        }
    }

    private void settleParts(long rowCount) {
        parts = filesAsked > 0 ? filesAsked : size.parts(rowCount, drafts, layout, half, series.workers());
    }

    @Override
    protected void complete() {
        if (onward == null) {
            settleParts(size.rowCount());
            if (size.rowCount() > 0) {
                spread(held.finish());
            }
            held.close();
        }
        if (regrouping != null) {
            regrouping.writeTo(series, Long.MAX_VALUE);
        }
        series.finish();
    }

    private void spread(Batches rows) {
        if (partitioning == null
                || (parts == 1
                        && (layout.partitionsFollowKey() || layout.sortKey().isEmpty()))) {
            rows.drainTo(new Shares(series, Shares.even(size.rowCount(), parts), Long.MAX_VALUE));
            return;
        }
        List<String> columns = partitioning.names();
        Partitioner partitioner = partitioning.fit(
                layout.schema(), parts, () -> requireNonNull(sample).rows());
        if (layout.partitionsFollowKey()) {
            rows.drainTo(batch -> cutRanges(batch, Schemas.view(batch, columns), partitioner));
        } else {
            rows.drainTo(regroup(partitioner, half)::add);
        }
    }

    /** Writes rows whose partitions ascend. */
    private void cutRanges(Batch rows, Batch keys, Partitioner partitioner) {
        for (int from = 0, end = 0; from < rows.rowCount(); from = end) {
            int partition = partitioner.partitionOf(keys, from);
            end = from + 1;
            for (int high = rows.rowCount(); end < high; ) {
                int middle = (end + high) >>> 1;
                if (partitioner.partitionOf(keys, middle) == partition) {
                    end = middle + 1;
                } else {
                    high = middle;
                }
            }
            series.add(partition, rows, from, end - from);
        }
    }

    @Override
    public StaffaWriter writer() {
        return this;
    }

    @Override
    public NewFiles finish() {
        commit();
        try (NewFiles files = new NewFiles(drafts, layout.settled(layout.sortKey(), layout.isHashed() ? parts : 0))) {
            FileCutter cutter = new FileCutter(drafts, files, resources);
            double allowedRows = Staging.allowedRows(size.rowCount(), layout, filesAsked);
            written.forEach(file ->
                    cutter.adopt(file.name, file.partition, Layout.SLACK * (double) layout.fileBytes(), allowedRows));
            files.finish();
            return files;
        }
    }

    @Override
    protected void release() {
        Regrouping sorter = regrouping;
        try (spills;
                held;
                sorter) {
            series.close();
        }
    }
}
