package io.staffa.table.internal.change;

import io.staffa.table.TableOptions;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;

/** Turns rows into a table's files. */
interface Staging {
    /** In place of the number of rows to come. */
    long UNKNOWN = -1;

    /** Takes the layout's options, except that the first write to a table may also ask for files or an automatic key. */
    static Staging of(Drafts drafts, Layout layout, TableOptions options, WriterOptions resources, long expectedRows) {
        boolean canStream = layout.partitioning() == null && expectedRows >= 0;
        // One file is often all it takes, and rows that come in its order go straight into it.
        boolean triesOneFile =
                options.files() == 1 || (options.files() == 0 && layout.partitionBy() == null && !canStream);
        return triesOneFile || options.layout().autoSort()
                ? new WholeFirst(drafts, layout, options, resources)
                : new Spreading(drafts, layout, options.files(), resources, expectedRows);
    }

    /** Returns how many of the rows one file may have, whatever their size. */
    static double allowedRows(long rowCount, Layout layout, int filesAsked) {
        // Asking for few files allows large ones, but buckets are fixed, and must not grow without end.
        return filesAsked > 0 && !layout.isHashed() ? 2.0 * (double) rowCount / filesAsked : 0;
    }

    /** Returns the writer of the rows, which is this one's to commit, and the caller's to abort. */
    StaffaWriter writer();

    NewFiles finish();
}
