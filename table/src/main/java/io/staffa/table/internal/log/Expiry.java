package io.staffa.table.internal.log;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * Removes a table's oldest versions, and the files that only those need. The work goes by the number of versions, and not by
 * the size of the table or of its history.
 */
final class Expiry {
    /** More than one, so that writers catch up with a backlog. */
    private static final int MOST_VERSIONS_PER_COMMIT = 8;

    private final Log log;
    private final Consumer<String> remover;

    /** The remover is given the location of each file, which may be gone already. */
    Expiry(Log log, Consumer<String> remover) {
        this.log = log;
        this.remover = remover;
    }

    /** Removes a few of the versions that were superseded before the table's retention. */
    static void afterCommit(Log log, ManifestHeader newest) {
        ManifestHeader.Lineage lineage = newest.lineage();
        Instant now = Instant.now();
        if (!isOlder(lineage.migrated(), lineage.retention(), now)) {
            return;
        }
        long kept = lineage.oldest();
        while (kept < Math.min(newest.number(), lineage.oldest() + MOST_VERSIONS_PER_COMMIT)
                && isOlder(log, kept + 1, lineage.retention(), now)) {
            kept++;
        }
        if (kept == lineage.oldest()) {
            return;
        }
        if (Lease.holders(log).stream().allMatch(holder -> holder.isRunning(now))) {
            new Expiry(log, log.storage()::delete)
                    .keepLastOf(LongStream.rangeClosed(lineage.oldest(), kept)
                            .boxed()
                            .toList());
        } else {
            // A dead writer's lease would keep every later version for ever.
            new Vacuum(log, now).run(lineage.retention());
        }
    }

    /** Returns whether a version was committed at least so long ago, or is gone. */
    static boolean isOlder(Log log, long version, Duration age, Instant now) {
        return age.isZero()
                || log.header(version)
                        .map(header -> isOlder(header.version().committed(), age, now))
                        .orElse(true);
    }

    static boolean isOlder(Instant time, Duration age, Instant now) {
        return age.isZero() || Duration.between(time, now).compareTo(age) >= 0;
    }

    /** Removes all but the last of the oldest versions, which are in order, as far as no lease needs them. */
    void keepLastOf(List<Long> versions) {
        if (versions.size() < 2) {
            return;
        }
        // A restore takes its lease and then looks for this one, so at least one of the two sees the other.
        try (Lease lease = new Lease(log, Lease.Kind.EXPIRER, versions.get(versions.size() - 1))) {
            long firstInUse = Lease.holders(log).stream()
                    .mapToLong(Lease.Holder::version)
                    .min()
                    .orElse(0);
            // Read after the leases: a restore commits before it gives its lease up.
            Optional<NavigableMap<Long, Set<String>>> restored = restoredAfter(versions.get(0));
            for (int i = 0;
                    restored.isPresent()
                            && i + 1 < versions.size()
                            && versions.get(i) < firstInUse
                            && Lease.isHeld(log, lease.id());
                    i++) {
                remove(
                        versions.get(i),
                        versions.get(i + 1),
                        restored.get().tailMap(versions.get(i + 1)).values());
            }
        }
    }

    /** The manifest goes after its data and before its parts, so that whoever comes after a crash can read it and go on. */
    private void remove(long version, long next, Collection<Set<String>> restored) {
        Set<String> names = log.read(
                        version,
                        old -> log.read(next, later -> {
                                    Set<String> dropped = old.contents().fileNamesNotIn(later.contents());
                                    old.header().parts().names().stream()
                                            .filter(name -> !later.header()
                                                    .parts()
                                                    .names()
                                                    .contains(name))
                                            .forEach(dropped::add);
                                    return dropped;
                                })
                                .orElseGet(HashSet::new))
                .orElseGet(HashSet::new);
        names.removeIf(name -> restored.stream().anyMatch(again -> again.contains(name)));
        names.stream()
                .filter(name -> !ManifestHeader.Parts.isPart(name))
                .map(log::dataFile)
                .forEach(remover);
        remover.accept(log.manifestFile(version));
        names.stream().filter(ManifestHeader.Parts::isPart).map(log::dataFile).forEach(remover);
    }

    /**
     * Returns what restores after a version name, by their numbers. A file that one version has and the next lacks comes back
     * only so. It returns nothing if another process has removed those versions meanwhile.
     */
    private Optional<NavigableMap<Long, Set<String>>> restoredAfter(long first) {
        NavigableMap<Long, Set<String>> restored = new TreeMap<>();
        for (long version = log.newestVersion(); version > first; ) {
            ManifestHeader header = log.header(version).orElse(null);
            if (header == null && !log.has(first)) {
                return Optional.empty();
            }
            if (header == null) {
                version--;
                continue;
            }
            if (header.version().operation().equals(ManifestHeader.RESTORE)) {
                Optional<Set<String>> names = log.read(version, Manifest::names);
                if (names.isEmpty()) {
                    return Optional.empty();
                }
                restored.put(version, names.get());
            }
            // Format 1 had no restores, and no version of it follows a later format's.
            version = header.version().operation().equals(ManifestHeader.UNKNOWN)
                    ? 0
                    : Math.min(version - 1, header.lineage().lastRestore());
        }
        return Optional.of(restored);
    }
}
