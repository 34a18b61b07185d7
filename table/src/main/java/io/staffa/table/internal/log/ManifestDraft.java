package io.staffa.table.internal.log;

import io.staffa.format.storage.Storage;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.internal.DefaultWriter;
import io.staffa.writer.internal.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A commit's manifest, before it is published. It holds the changes since its last patch file. When those grow, they move
 * to a patch file, which takes in older ones of about its size, and when all those grow, to a checkpoint. So a version is
 * read from few files, and a change is written again only a few times.
 *
 * @param names those of the data folder's files that the commit may have brought into use
 */
record ManifestDraft(ManifestHeader header, byte[] patch, Set<String> names) {
    static final String PATCH_ENDING = ".patch";

    /** With its header, a manifest then fits a block of the disk. */
    private static final int MOST_INLINE_BYTES = 3000;

    /** Even a checkpoint of few files takes some kilobytes for its columns. */
    private static final int LEAST_BYTES_FOR_CHECKPOINT = 32 << 10;

    /** Opening a table decodes all of its patches' entries, and only those of a checkpoint that it needs. */
    private static final int MOST_PATCHED_FILES = 500;

    /** Writes any files that the manifest needs beside itself. */
    static ManifestDraft of(Change change, String operation, Drafts drafts) {
        Contents contents = change.contents();
        Contents.Stored stored = contents.stored();
        List<Contents.Part> parts = new ArrayList<>(stored.parts());
        int[] order = change.requiredOrder();
        boolean hasManyFiles = contents.added().size() > MOST_PATCHED_FILES;
        byte[] inline = hasManyFiles ? new byte[0] : contents.inline().encode();
        boolean overflows = inline.length > MOST_INLINE_BYTES;
        boolean isFormat1 = stored.checkpoint() != null && stored.checkpointName() == null;
        if (order != null || isFormat1 || hasManyFiles || (overflows && outgrowCheckpoint(contents, inline.length))) {
            String name = drafts.newName(Checkpoint.ENDING);
            Checkpoint.write(drafts, name, contents, order == null ? contents.positions() : order);
            ManifestHeader.Parts anew =
                    new ManifestHeader.Parts(name, List.of(), Marks.write(drafts, stored.marks(), contents.newMarks()));
            return of(change.header(operation, drafts.writerId(), 0, anew), new Patch().encode(), contents);
        }
        if (overflows) {
            Patch merged = contents.inline();
            while (!parts.isEmpty() && parts.get(parts.size() - 1).bytes() <= 2L * inline.length) {
                merged = parts.remove(parts.size() - 1).patch().then(merged);
                inline = merged.encode();
            }
            String name = drafts.newName(PATCH_ENDING);
            try (StaffaWriter out = drafts.create(name, LogFiles.PATCH, LogFiles.OPTIONS)) {
                out.writeRow((Object) inline);
                out.commit();
            }
            parts.add(new Contents.Part(name, merged, inline.length));
            inline = new Patch().encode();
        }
        ManifestHeader.Parts kept = new ManifestHeader.Parts(
                stored.checkpointName(), parts.stream().map(Contents.Part::name).toList(), stored.marks());
        return of(change.header(operation, drafts.writerId(), contents.current(), kept), inline, contents);
    }

    /** Returns the writer of the manifest, which claims its version if it is committed. */
    StaffaWriter start(Log log) {
        StaffaWriter out = new DefaultWriter(
                Target.claimed(log.storage(), log.manifestFile(header.number())),
                LogFiles.PATCH,
                LogFiles.withMetadata(header.toText()));
        try {
            out.writeRow((Object) patch);
            return out;
        } catch (RuntimeException | Error e) {
            out.abort();
            throw e;
        }
    }

    private static ManifestDraft of(ManifestHeader header, byte[] patch, Contents contents) {
        return new ManifestDraft(
                header,
                patch,
                Stream.concat(
                                header.parts().names().stream(),
                                contents.added().stream().flatMap(FileEntry::names))
                        .collect(Collectors.toSet()));
    }

    private static boolean outgrowCheckpoint(Contents contents, int inlineBytes) {
        Contents.Stored stored = contents.stored();
        long patchBytes = inlineBytes
                + stored.parts().stream().mapToLong(Contents.Part::bytes).sum();
        long checkpointBytes =
                stored.checkpoint() == null ? 0 : stored.checkpoint().bytes();
        Log log = contents.log();
        long markBytes = stored.marks() == null
                ? 0
                : log.storage()
                        .stat(log.dataFile(stored.marks()))
                        .map(Storage.Entry::length)
                        .orElse(0L);
        return patchBytes > Math.max(LEAST_BYTES_FOR_CHECKPOINT, (checkpointBytes + markBytes) / 2);
    }
}
