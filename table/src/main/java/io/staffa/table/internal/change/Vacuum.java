package io.staffa.table.internal.change;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.table.TableEditor;
import io.staffa.table.internal.log.Change;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.Lease;
import io.staffa.table.internal.log.Log;
import io.staffa.table.internal.log.Manifest;
import io.staffa.table.internal.log.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Removes old manifests, and files that nothing needs. It takes no lock, so the order of its steps matters. */
public final class Vacuum {
    private final Log log;
    private final Instant now;
    private long files;
    private long bytes;

    public Vacuum(Log log, Instant now) {
        this.log = log;
        this.now = now;
    }

    public TableEditor.Removed run(Duration retention) {
        if (retention.isNegative()) {
            throw new StaffaException("The retention cannot be negative, as " + retention + " is");
        }
        List<Long> versions = log.exists() ? log.versions() : List.of();
        if (versions.isEmpty()) {
            removeFirstWrites();
            return new TableEditor.Removed(files, bytes);
        }
        // Listed before the leases are read: a writer takes its lease before it writes or picks its base.
        List<Storage.Entry> inLog = log.list(log.folder());
        List<Storage.Entry> inData = log.list(log.dataFolder());
        List<Storage.Entry> inWriters = log.list(log.writersFolder());
        Map<Boolean, List<Lease.Holder>> holders =
                Lease.holders(log).stream().collect(Collectors.partitioningBy(holder -> holder.isRunning(now)));
        List<Lease.Holder> running = holders.getOrDefault(true, List.of());
        List<Lease.Holder> stalled = holders.getOrDefault(false, List.of());
        dismiss(stalled);
        Set<String> expired = new HashSet<>();
        long firstInUse =
                running.stream().mapToLong(Lease.Holder::version).min().orElse(Long.MAX_VALUE);
        Map<String, Storage.Entry> logFiles =
                inLog.stream().collect(Collectors.toMap(Storage.Entry::name, entry -> entry));
        for (int i = 0;
                i + 1 < versions.size() && versions.get(i) < firstInUse && isOlderThan(retention, versions.get(i + 1));
                i++) {
            log.read(versions.get(i), Manifest::names).ifPresent(expired::addAll);
            Optional.ofNullable(logFiles.get(Log.manifestName(versions.get(i)))).ifPresent(this::remove);
        }
        // Read after the leases: a writer commits before it gives its lease up.
        Set<String> dismissed = Lease.idsOf(stalled);
        log.unneeded(inData, running).stream()
                // A file that nothing accounts for may be the data of a commit whose manifest was lost.
                .filter(entry -> expired.contains(entry.name())
                        || dismissed.contains(Drafts.writerOf(entry.name()))
                        || isOlderThan(retention, entry))
                .forEach(this::remove);
        if (running.isEmpty()) {
            // The name of an unfinished file does not tell whose it is.
            Stream.of(inLog, inData, inWriters)
                    .flatMap(List::stream)
                    .filter(Storage.Entry::isUnpublished)
                    .forEach(this::remove);
        }
        inWriters.stream().filter(entry -> Lease.isOrphan(log, entry.name())).forEach(this::remove);
        return new TableEditor.Removed(files, bytes);
    }

    /** Removes what stalled writers left before any commit. Other files stay, as the manifests may have been lost. */
    private void removeFirstWrites() {
        List<Lease.Holder> stalled = log.exists() ? Lease.holders(log) : List.of();
        if (stalled.isEmpty() || stalled.stream().anyMatch(holder -> holder.isRunning(now))) {
            throw log.noCommit();
        }
        stalled.forEach(holder -> Lease.revoke(log, holder));
        List<Storage.Entry> unfinished = Stream.of(log.folder(), log.dataFolder(), log.writersFolder())
                .flatMap(folder -> log.list(folder).stream())
                .filter(Storage.Entry::isUnpublished)
                .toList();
        Set<String> writers = Lease.idsOf(stalled);
        if (!Lease.holders(log).stream().allMatch(holder -> writers.contains(holder.id()))) {
            throw log.noCommit();
        }
        // A first writer checks its lease after it has begun its manifest, so after this none of them can commit.
        unfinished.forEach(this::remove);
        if (log.newestVersion() == 0) {
            log.list(log.dataFolder()).stream()
                    .filter(entry -> writers.contains(Drafts.writerOf(entry.name())))
                    .forEach(this::remove);
            writers.forEach(id -> Lease.remove(log, id));
        }
    }

    /** Takes the leases of stalled writers away. */
    private void dismiss(List<Lease.Holder> stalled) {
        if (!stalled.isEmpty()) {
            stalled.forEach(holder -> Lease.revoke(log, holder));
            // One that has just checked its lease now finds its version number taken, and checks again.
            try (Transaction fence = Transaction.onTable(log)) {
                fence.commitToNewest(base -> new Change(base.layout()));
            }
            // Only now, as another vacuum takes the files of a writer without a lease for litter.
            stalled.forEach(holder -> Lease.remove(log, holder.id()));
        }
    }

    private boolean isOlderThan(Duration age, Storage.Entry file) {
        return age.isZero()
                || log.storage()
                        .lastModified(file.location())
                        .filter(written -> Duration.between(written, now).compareTo(age) >= 0)
                        .isPresent();
    }

    private boolean isOlderThan(Duration age, long version) {
        return log.read(
                        version,
                        manifest -> Duration.between(manifest.committed(), now).compareTo(age) >= 0)
                .orElse(true);
    }

    private void remove(Storage.Entry entry) {
        if (!entry.folder()) {
            log.storage().delete(entry.location());
            files++;
            bytes += entry.length();
        }
    }
}
