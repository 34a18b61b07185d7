package io.staffa.table.internal.change;

import io.staffa.format.storage.Storage;
import io.staffa.reader.StaffaReader;
import io.staffa.table.TableOptions;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.table.internal.log.Transaction;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;

/**
 * Turns rows into a table's files. They first go, sorted, into one file, which tells their size and gives the sample.
 * Often that file is all it takes; otherwise it is cut into partitions.
 */
final class Staging implements AutoCloseable {
    static final String ENDING = ".staffa";

    private static final int LEAST_BUCKETS = 16;
    /** A file may be this much larger than its aim before it is split. */
    private static final double SLACK = 1.25;

    private final Transaction transaction;
    private final Layout layout;
    private final int filesAsked;
    private final WriterOptions resources;
    private final boolean mayBeFinal;
    private final String name;
    private final StaffaWriter writer;

    /** Takes the layout's options, except that the first write to a table may also ask for files or an automatic key. */
    Staging(Transaction transaction, Layout layout, TableOptions options, WriterOptions resources) {
        this.transaction = transaction;
        this.layout = layout;
        this.filesAsked = options.files();
        this.resources = resources;
        this.mayBeFinal = filesAsked == 1 || (filesAsked == 0 && !layout.isHashed());
        this.name = transaction.newName(ENDING);
        WriterOptions whole = withResources(layout.withSpatialOrder(options.layout()), resources);
        if (!mayBeFinal) {
            // Refuses options that do not suit the schema now, rather than after all the rows.
            transaction.create(name, layout.schema(), whole).abort();
        }
        WriterOptions sortOnly = withResources(WriterOptions.defaults(), resources);
        this.writer = transaction.create(
                name,
                layout.schema(),
                mayBeFinal ? whole : whole.autoSort() ? sortOnly.sortBy("auto") : sortOnly.sortBy(layout.sortKey()));
    }

    static WriterOptions withResources(WriterOptions options, WriterOptions resources) {
        return options.ifExists(Storage.IfExists.FAIL)
                .threads(resources.threads())
                .memoryBudget(resources.memoryBudget())
                .spillFolder(resources.spillFolder());
    }

    StaffaWriter writer() {
        return writer;
    }

    NewFiles finish() {
        writer.commit();
        boolean adopted;
        NewFiles files;
        try (StaffaReader staged = transaction.open(name)) {
            double filesNeeded = (double) staged.ioStats().bytesTotal() / layout.fileBytes();
            int parts = filesAsked > 0
                    ? filesAsked
                    : (int) Math.min(
                            TableOptions.MAX_FILES,
                            Math.max(
                                    layout.isHashed() ? LEAST_BUCKETS : 1,
                                    filesNeeded <= SLACK ? 1 : Math.ceil(filesNeeded)));
            // Asking for few files allows large ones, but buckets are fixed, and must not grow without end.
            double evenShares = filesAsked > 0 && !layout.isHashed() ? 2.0 / parts : 0;
            long mostRows = (long) Math.min(
                    Integer.MAX_VALUE,
                    Math.ceil((double) staged.rowCount() * Math.max(SLACK / filesNeeded, evenShares)));
            adopted = mayBeFinal && parts == 1 && staged.rowCount() > 0 && staged.rowCount() <= mostRows;
            files = new NewFiles(transaction, layout.settled(staged.sortKey(), layout.isHashed() ? parts : 0));
            try (files) {
                if (adopted) {
                    files.add(name, 0);
                } else if (staged.rowCount() > 0) {
                    new FileCutter(transaction, files, resources).cut(staged, parts, mostRows);
                }
                files.finish();
            }
        }
        if (!adopted) {
            transaction.discard(name);
        }
        return files;
    }

    @Override
    public void close() {
        writer.abort();
    }
}
