package io.staffa.table.internal.log;

import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.internal.source.DeletedRows;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import io.staffa.writer.internal.DefaultWriter;
import io.staffa.writer.internal.Target;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** How a manifest differs from the one before. Files are known by their positions in that one. */
public final class Change {
    private final Layout layout;
    private final BitSet removed = new BitSet();
    private final NavigableMap<Integer, DeletedRows> deletions = new TreeMap<>();
    private final NavigableMap<Integer, NewFiles> insertions = new TreeMap<>();
    private boolean keepsOld = true;

    /** Starts a change after which the table has this layout, whose schema is the old one or has grown from it. */
    public Change(Layout layout) {
        this.layout = layout;
    }

    /** Returns the change to a table of only these files. */
    public static Change toOnly(NewFiles files) {
        Change change = new Change(files.layout()).append(files);
        change.keepsOld = false;
        return change;
    }

    public Change append(NewFiles files) {
        insertions.put(Integer.MAX_VALUE, files);
        return this;
    }

    /** Puts files where the first of some old ones was, in place of them all. */
    public void replace(List<Integer> old, NewFiles files) {
        old.forEach(removed::set);
        insertions.put(Collections.min(old), files);
    }

    /** Deletes more rows of a file. One with none left leaves the table. */
    public void delete(int position, StoredSplit file, RoaringBitmap rows) {
        DeletedRows all = deletions.getOrDefault(position, file.deleted()).with(rows);
        deletions.put(position, all);
        removed.set(position, all.count() == file.fileTotals().rows());
    }

    /** Writes the manifest that follows {@code base}, but does not commit the writer, which it returns. */
    StaffaWriter write(Log log, @Nullable Manifest base, String writerId) {
        Manifest old = keepsOld ? base : null;
        List<Layout> layouts = Stream.of(
                        old == null ? Stream.<Layout>empty() : old.header().layouts().stream(),
                        insertions.values().stream().map(NewFiles::layout),
                        Stream.of(layout))
                .flatMap(part -> part)
                .distinct()
                .toList();
        ManifestHeader header =
                new ManifestHeader(versionAfter(base), Instant.now(), writerId, layouts, layouts.indexOf(layout));
        WriterOptions options = WriterOptions.defaults().threads(1);
        for (Map.Entry<String, String> entry : header.toText().entrySet()) {
            options = options.metadata(entry.getKey(), entry.getValue());
        }
        Schema columns = ManifestColumns.of(layout.schema());
        StaffaWriter out =
                new DefaultWriter(Target.claimed(log.storage(), log.manifestFile(header.version())), columns, options);
        try {
            Consumer<NewFiles> insert = files -> {
                Batch rows = ManifestColumns.widen(files.entries(), columns);
                Arrays.fill(rows.longs(ManifestColumns.LAYOUT).values(), layouts.indexOf(files.layout()));
                out.write(rows);
            };
            if (old != null) {
                copy(old, columns, out, insert);
            }
            insertions.tailMap(Integer.MAX_VALUE).values().forEach(insert);
            return out;
        } catch (RuntimeException | Error e) {
            out.abort();
            throw e;
        }
    }

    static long versionAfter(@Nullable Manifest base) {
        return base == null ? 1 : base.version() + 1;
    }

    private void copy(Manifest old, Schema columns, StaffaWriter out, Consumer<NewFiles> insert) {
        try (Result entries = old.file().scan().execute()) {
            int first = 0;
            for (Batch read = entries.nextBatch(); read != null; read = entries.nextBatch()) {
                Batch rows = ManifestColumns.widen(read, columns);
                Batch kept = new Batch(columns);
                for (int row = 0; row < rows.rowCount(); ) {
                    NewFiles inserted = insertions.get(first + row);
                    if (inserted != null) {
                        out.write(kept);
                        kept.clear();
                        insert.accept(inserted);
                    }
                    int gone = removed.nextSetBit(first + row);
                    int end = gone < 0 ? rows.rowCount() : Math.min(rows.rowCount(), gone - first);
                    int shift = kept.rowCount() - row - first;
                    kept.appendRange(rows, row, end - row);
                    deletions
                            .subMap(first + row, first + end)
                            .forEach((position, deleted) -> setDeleted(kept, position + shift, deleted));
                    row = Math.max(end, row + 1);
                }
                out.write(kept);
                first += rows.rowCount();
            }
        }
    }

    private static void setDeleted(Batch entries, int row, DeletedRows deleted) {
        ColumnVector bytes = new BytesVector(DataType.BINARY);
        bytes.append(deleted.toBytes());
        entries.column(ManifestColumns.DELETED).set(row, bytes, 0);
        entries.longs(ManifestColumns.DELETED_COUNT).values()[row] = deleted.count();
    }
}
