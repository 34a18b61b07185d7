package io.staffa.table.internal.log;

import io.staffa.format.storage.Storage;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

    /** Reads the manifests until the last one listed is still there, which proves that the listing missed none. */
    private Set<String> namedFiles() {
        Set<String> named = new HashSet<>();
        for (boolean complete = false; !complete; ) {
            List<Long> versions = log.versions();
            if (versions.isEmpty()) {
                throw log.noCommit();
            }
            for (long version : versions) {
                complete = log.read(version, manifest -> named.addAll(namesBeyond(named, manifest)))
                        .isPresent();
            }
        }
        return named;
    }

    /** A checkpoint's files only ever leave, until a restore, so they are read for the first version that has it. */
    private static Collection<String> namesBeyond(Set<String> known, Manifest manifest) {
        ManifestHeader header = manifest.header();
        return header.parts().checkpoint() == null
                        || !known.contains(header.parts().checkpoint())
                        || header.lineage().lastReset() == header.number()
                ? manifest.names()
                : Stream.concat(
                                header.parts().names().stream(),
                                manifest.contents().added().stream().flatMap(FileEntry::names))
                        .toList();
    }
}
