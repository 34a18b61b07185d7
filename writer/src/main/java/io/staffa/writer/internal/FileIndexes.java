package io.staffa.writer.internal;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.index.IndexBuilder;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.spill.ExternalSorter;
import io.staffa.format.internal.spill.SpillFolder;
import java.util.ArrayList;
import java.util.List;

/** Feeds each file-wide index's entries through an external sorter, so that building it takes bounded memory. */
final class FileIndexes implements AutoCloseable {
    private record Pending(IndexPlan.FileWide index, Schema entries, ExternalSorter sorter) {}

    private final List<Pending> pending = new ArrayList<>();
    private long rowCount;

    FileIndexes(FilePlan plan, SpillFolder spills, long memoryBudget) {
        for (IndexPlan.FileWide index : plan.indexes().fileWide()) {
            Schema entries = Entries.schema(
                    index.kind(),
                    index.columns().stream()
                            .map(column -> plan.schema().field(column).type())
                            .toList());
            pending.add(new Pending(
                    index,
                    entries,
                    new ExternalSorter(
                            index.kind().withSortKeys(new Batch(entries)).schema(),
                            index.kind().order(),
                            spills,
                            memoryBudget / plan.indexes().fileWide().size())));
        }
    }

    void add(Batch rows, long firstRow) {
        rowCount += rows.rowCount();
        for (Pending each : pending) {
            each.sorter.add(each.index
                    .kind()
                    .withSortKeys(Entries.of(
                            each.index.kind(),
                            each.index.columns().stream().map(rows::column).toList(),
                            firstRow)));
        }
    }

    List<Footer.IndexEntry> writeTo(FileOutput out) {
        List<Footer.IndexEntry> written = new ArrayList<>();
        for (Pending each : pending) {
            long start = out.position();
            IndexBuilder builder = each.index.kind().builder(each.entries, out);
            builder.expect(rowCount, each.index.axes());
            each.sorter.finish().drainTo(builder::add);
            each.sorter.close();
            Extent header = builder.finish();
            written.add(new Footer.IndexEntry(
                    each.index.kind().name(), each.index.columns(), header.end() - start, header));
        }
        return written;
    }

    /** Drops the indexes. */
    @Override
    public void close() {
        pending.forEach(each -> each.sorter.close());
        pending.clear();
    }
}
