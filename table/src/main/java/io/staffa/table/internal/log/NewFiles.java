package io.staffa.table.internal.log;

import io.staffa.format.Batch;
import io.staffa.format.LongVector;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.writer.StaffaWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files of one layout that a transaction has written, as the entries that the log will have for them. */
public final class NewFiles implements AutoCloseable {
    private final Drafts drafts;
    private final Layout layout;
    private final List<FileEntry> entries = new ArrayList<>();
    private String bloomFile = "";
    private @Nullable StaffaWriter blooms;
    private long bloomWords;

    public NewFiles(Drafts drafts, Layout layout) {
        this.drafts = drafts;
        this.layout = layout;
    }

    public Layout layout() {
        return layout;
    }

    public List<FileEntry> entries() {
        return entries;
    }

    public List<StoredSplit> splits() {
        return entries.stream().map(entry -> entry.toSplit(drafts.log(), null)).toList();
    }

    /** Adds a finished file that has rows. */
    public void add(String name, int bucket) {
        FileEntry entry = FileEntry.describe(drafts.log(), name, bucket);
        entries.add(layout.bloomColumns().isEmpty() ? entry : withBlooms(entry));
    }

    /** Returns the entries, for {@link #addEncoded} in another process. */
    public byte[] encode() {
        ByteWriter out = new ByteWriter();
        Patch.writeList(entries, out, entry -> entry.writeTo(out));
        return out.toByteArray();
    }

    public void addEncoded(byte[] bytes) {
        ByteReader in = new ByteReader(bytes, 0, bytes.length);
        entries.addAll(Patch.readList(in, () -> FileEntry.read(in)));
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

    private FileEntry withBlooms(FileEntry entry) {
        if (blooms == null) {
            bloomFile = drafts.newName(FileBlooms.ENDING);
            blooms = drafts.create(bloomFile, FileBlooms.SCHEMA, LogFiles.OPTIONS);
        }
        List<Long> cuts = new ArrayList<>(List.of(bloomWords));
        try (StaffaReader file = drafts.open(entry.name())) {
            for (String column : layout.bloomColumns()) {
                LongVector words = FileBlooms.build(file, column);
                blooms.write(new Batch(FileBlooms.SCHEMA, List.of(words)));
                bloomWords += words.size();
                cuts.add(bloomWords);
            }
        }
        return entry.withBlooms(bloomFile, cuts);
    }
}
