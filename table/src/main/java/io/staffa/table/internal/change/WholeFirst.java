package io.staffa.table.internal.change;

import io.staffa.reader.StaffaReader;
import io.staffa.table.TableOptions;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;

/**
 * Writes rows, sorted, into one file, which tells their size and any automatic key, and gives the sample.
 * Often that file is all it takes; otherwise it is cut into partitions.
 */
final class WholeFirst implements Staging {
    private final Drafts drafts;
    private final Layout layout;
    private final int filesAsked;
    private final WriterOptions resources;
    private final boolean mayBeFinal;
    private final String name;
    private final StaffaWriter writer;

    WholeFirst(Drafts drafts, Layout layout, TableOptions options, WriterOptions resources) {
        this.drafts = drafts;
        this.layout = layout;
        this.filesAsked = options.files();
        this.resources = resources;
        this.mayBeFinal = filesAsked == 1 || (filesAsked == 0 && !layout.isHashed());
        this.name = drafts.newName(Drafts.DATA_ENDING);
        WriterOptions whole = Layout.withResources(layout.withSpatialOrder(options.layout()), resources);
        if (!mayBeFinal) {
            // Refuses options that do not suit the schema now, rather than after all the rows.
            drafts.create(name, layout.schema(), whole).abort();
        }
        WriterOptions sortOnly = Layout.withResources(WriterOptions.defaults(), resources);
        this.writer = drafts.create(name, layout.schema(), mayBeFinal ? whole : sortOnly.sortBy("auto"));
    }

    @Override
    public StaffaWriter writer() {
        return writer;
    }

    @Override
    public NewFiles finish() {
        writer.commit();
        boolean adopted;
        NewFiles files;
        try (StaffaReader staged = drafts.open(name)) {
            int parts = filesAsked > 0
                    ? filesAsked
                    : layout.partsFor((double) staged.ioStats().bytesTotal());
            long mostRows = FileCutter.mostRows(
                    staged,
                    Layout.SLACK * (double) layout.fileBytes(),
                    Staging.allowedRows(staged.rowCount(), layout, filesAsked));
            adopted = mayBeFinal && parts == 1 && staged.rowCount() > 0 && staged.rowCount() <= mostRows;
            files = new NewFiles(drafts, layout.settled(staged.sortKey(), layout.isHashed() ? parts : 0));
            try (files) {
                if (adopted) {
                    files.add(name, 0);
                } else if (staged.rowCount() > 0) {
                    new FileCutter(drafts, files, resources).cut(staged, parts, mostRows);
                }
                files.finish();
            }
        }
        if (!adopted) {
            drafts.discard(name);
        }
        return files;
    }
}
