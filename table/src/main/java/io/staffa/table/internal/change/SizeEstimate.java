package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.RowCutter;
import io.staffa.format.internal.Workers;
import io.staffa.reader.StaffaReader;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.Layout;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import io.staffa.writer.internal.SpareBlocklets;

/** Counts rows as they go by, and tells how many files they need by how much the first of them shrink. */
final class SizeEstimate {
    private static final int TRIAL_BYTES = 16 << 20;

    private final RowCutter cutter = new RowCutter(Integer.MAX_VALUE, TRIAL_BYTES);
    private final Batch trial;
    private boolean collects;
    private long rowCount;
    private long bytes;

    /** The first rows are kept only if {@link #parts} will be asked. */
    SizeEstimate(Schema schema, boolean keepsTrial) {
        this.trial = new Batch(schema);
        this.collects = keepsTrial;
    }

    void add(Batch rows) {
        rowCount += rows.rowCount();
        bytes += sizeOf(rows);
        if (collects) {
            collects = !cutter.fillOnce(rows, trial);
        }
    }

    long rowCount() {
        return rowCount;
    }

    /** Returns whether more rows would make {@link #parts} more exact. */
    boolean needsRows() {
        return collects;
    }

    /** Returns how many partitions suit all the rows, of which some may be yet to come. */
    int parts(long allRows, Drafts drafts, Layout layout, WriterOptions resources, Workers workers) {
        double allBytes =
                allRows == rowCount ? (double) bytes : (double) sizeOf(trial) / trial.rowCount() * (double) allRows;
        int fewest = layout.partsFor(0);
        if (layout.partsFor(allBytes) == fewest) {
            return fewest;
        }
        String name = drafts.newName(Drafts.DATA_ENDING);
        try (StaffaWriter out =
                drafts.create(name, layout.schema(), layout.fileOptions(resources), workers, SpareBlocklets.NONE)) {
            out.write(trial);
            out.commit();
        }
        double shrunk;
        try (StaffaReader file = drafts.open(name)) {
            shrunk = (double) file.ioStats().bytesTotal() / (double) sizeOf(trial);
        }
        drafts.discard(name);
        return layout.partsFor(shrunk * allBytes);
    }

    private static long sizeOf(Batch rows) {
        return RowCutter.sizeOf(rows, 0, rows.rowCount());
    }
}
