package io.staffa.table.internal.log;

import io.staffa.format.storage.Storage;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Finds the files of a table's data folder that nothing accounts for. */
record Litter(Log log) {
    /** Returns the files of rows or Bloom filters that no manifest names, and no writer may yet commit or remove. */
    List<String> unreferenced() {
        List<Storage.Entry> inData = log.list(log.dataFolder());
        return unneeded(inData, Lease.holders(log)).stream()
                .map(Storage.Entry::location)
                // The log's own files go just after their manifests, and hold no rows.
                .filter(location -> !ManifestHeader.Parts.isPart(location))
                // A vacuum or a failed writer may have removed it since.
                .filter(log::exists)
                .toList();
    }

    /** Returns those of the data folder's files that neither a manifest nor one of some writers accounts for. List the files before the writers: one takes its lease before it writes, and commits before it gives that up. */
    List<Storage.Entry> unneeded(List<Storage.Entry> inData, List<Lease.Holder> writers) {
        Set<String> named = namedFiles();
        Set<String> ids = Lease.idsOf(writers);
        return inData.stream()
                .filter(entry -> !entry.isHidden()
                        && !entry.folder()
                        && !named.contains(entry.name())
                        && !ids.contains(Drafts.writerOf(entry.name())))
                .toList();
    }

    /** A version that goes while this reads may have been restored just before, so it reads on until none has gone. */
    private Set<String> namedFiles() {
        Set<String> named = new HashSet<>();
        Set<Long> read = new HashSet<>();
        Set<String> checkpoints = new HashSet<>();
        for (boolean complete = false; !complete; ) {
            List<Long> listed = log.versions();
            if (listed.isEmpty()) {
                throw log.noCommit();
            }
            complete = true;
            // A listing is not atomic, and may miss what is committed during it.
            for (long version : LongStream.concat(
                            listed.stream().mapToLong(Long::longValue),
                            LongStream.rangeClosed(listed.get(listed.size() - 1) + 1, log.newestVersion()))
                    .toArray()) {
                complete &= !read.add(version)
                        || log.read(version, manifest -> named.addAll(namesOf(manifest, checkpoints)))
                                .isPresent();
            }
        }
        return named;
    }

    /** A checkpoint's files only ever leave, until a reset, so they are read only for the first version that has it since one. */
    private static Collection<String> namesOf(Manifest manifest, Set<String> checkpointsRead) {
        ManifestHeader header = manifest.header();
        return header.parts().checkpoint() == null
                        || checkpointsRead.add(header.parts().checkpoint() + " "
                                + header.lineage().lastReset())
                ? manifest.names()
                : Stream.concat(
                                header.parts().names().stream(),
                                manifest.contents().added().stream().flatMap(FileEntry::names))
                        .toList();
    }
}
