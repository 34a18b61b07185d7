package io.staffa.table.internal.log;

import io.staffa.format.Batch;
import io.staffa.format.LongVector;
import io.staffa.format.Row;
import io.staffa.format.StructVector;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.internal.key.BoundaryKeys;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Files of one layout that a transaction has written, as the rows that a manifest will have for them. */
public final class NewFiles implements AutoCloseable {
    private final Drafts drafts;
    private final Layout layout;
    private final Batch entries;
    private @Nullable String bloomFile;
    private @Nullable StaffaWriter blooms;
    private long bloomWords;

    public NewFiles(Drafts drafts, Layout layout) {
        this.drafts = drafts;
        this.layout = layout;
        this.entries = new Batch(ManifestColumns.of(layout.schema()));
    }

    public Layout layout() {
        return layout;
    }

    public List<String> names() {
        return IntStream.range(0, entries.rowCount())
                .mapToObj(row ->
                        String.valueOf(entries.column(ManifestColumns.NAME).value(row)))
                .toList();
    }

    /** Adds a finished file that has rows. */
    public void add(String name, int bucket) {
        List<Long> cuts = layout.bloomColumns().isEmpty() ? null : writeBlooms(name);
        describe(drafts.log(), name, bucket, entries);
        entries.column(ManifestColumns.BLOOM_FILE).append(bloomFile);
        entries.column(ManifestColumns.BLOOM_CUTS).append(cuts);
    }

    /** Adds the {@link #entries} of files that another process has finished. */
    public void addEntries(Batch others) {
        entries.appendRange(others, 0, others.rowCount());
    }

    public Set<String> namesWithBlooms() {
        Set<String> names = new HashSet<>(names());
        for (Row entry : entries) {
            if (entry.value(ManifestColumns.BLOOM_FILE) instanceof String name) {
                names.add(name);
            }
        }
        return names;
    }

    /** Makes the Bloom filters durable. No file can be added after this. */
    public void finish() {
        if (blooms != null) {
            blooms.commit();
        }
    }

    @Override
    public void close() {
        if (blooms != null) {
            blooms.abort();
        }
    }

    public Batch entries() {
        return entries;
    }

    /** Appends what a file's footer says to every column of a manifest but the Bloom filters'. */
    static void describe(Log log, String name, int bucket, Batch out) {
        try (StaffaFile file = StaffaFile.open(log.storage().open(log.dataFile(name)), new Cache(0))) {
            BoundaryKeys keys = file.footer().blockletKeys();
            Map.<Integer, Object>ofEntries(
                            Map.entry(ManifestColumns.NAME, name),
                            Map.entry(ManifestColumns.BYTES, file.source().length()),
                            Map.entry(ManifestColumns.FINGERPRINT, file.footer().fingerprint()),
                            Map.entry(ManifestColumns.ROWS, file.footer().rowCount()),
                            Map.entry(ManifestColumns.BLOCKLETS, file.blockletCount()),
                            Map.entry(ManifestColumns.ZONES, file.zoneCount()),
                            Map.entry(ManifestColumns.LAYOUT, 0),
                            Map.entry(ManifestColumns.BUCKET, bucket),
                            Map.entry(ManifestColumns.FIRST_KEY, keys.size() == 0 ? new byte[0] : keys.bytesAt(0)),
                            Map.entry(
                                    ManifestColumns.LAST_KEY,
                                    keys.size() == 0 ? new byte[0] : keys.bytesAt(keys.size() - 1)),
                            Map.entry(ManifestColumns.DELETED, new byte[0]),
                            Map.entry(ManifestColumns.DELETED_COUNT, 0))
                    .forEach((column, value) -> out.column(column).append(value));
            StructVector bounds = (StructVector) out.column(ManifestColumns.BOUNDS);

            for (int column = 0; column < file.schema().positionCount(); column++) {
                Statistics whole = file.fileStatistics(column);
                StructVector bound = (StructVector) bounds.fields().get(column);
                // Copied as they are stored, which for text is as bytes.
                bound.fields().get(0).appendRange(whole.mins(), 0, 1);
                bound.fields().get(1).appendRange(whole.maxes(), 0, 1);
                bound.fields().get(2).append(whole.nullCount(0));
                bound.grow(1);
            }
            bounds.grow(1);
        }
    }

    private List<Long> writeBlooms(String name) {
        if (blooms == null) {
            bloomFile = drafts.newName(FileBlooms.ENDING);
            blooms = drafts.create(
                    bloomFile, FileBlooms.SCHEMA, WriterOptions.defaults().threads(1));
        }
        List<Long> cuts = new ArrayList<>(List.of(bloomWords));
        try (StaffaReader file = drafts.open(name)) {
            for (String column : layout.bloomColumns()) {
                LongVector words = FileBlooms.build(file, column);
                blooms.write(new Batch(FileBlooms.SCHEMA, List.of(words)));
                bloomWords += words.size();
                cuts.add(bloomWords);
            }
        }
        return cuts;
    }
}
