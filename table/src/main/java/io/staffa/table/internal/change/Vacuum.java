package io.staffa.table.internal.change;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.table.TableEditor;
import io.staffa.table.internal.log.Change;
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
            throw log.noCommit();
        }
        // Listed before the leases are read: a writer takes its lease before it writes or picks its base.
        List<Storage.Entry> inLog = log.list(log.folder());
        List<Storage.Entry> inData = log.list(log.dataFolder());
        List<Lease.Holder> running = runningWriters();
        long firstInUse =
                running.stream().mapToLong(Lease.Holder::version).min().orElse(Long.MAX_VALUE);
        Map<String, Storage.Entry> logFiles =
                inLog.stream().collect(Collectors.toMap(Storage.Entry::name, entry -> entry));
        for (int i = 0;
                i + 1 < versions.size() && versions.get(i) < firstInUse && isOlderThan(retention, versions.get(i + 1));
                i++) {
            Optional.ofNullable(logFiles.get(Log.manifestName(versions.get(i)))).ifPresent(this::remove);
        }
        // Read after the leases: a writer commits before it gives its lease up.
        Set<String> needed = new HashSet<>();
        for (long version : log.versions()) {
            try (Manifest manifest = log.open(version)) {
                needed.addAll(manifest.names());
            }
        }
        Set<String> writers = running.stream().map(Lease.Holder::id).collect(Collectors.toSet());
        inData.stream()
                .filter(entry -> !entry.isHidden()
                        && !needed.contains(entry.name())
                        && !writers.contains(Transaction.writerOf(entry.name())))
                .forEach(this::remove);
        if (running.isEmpty()) {
            // The name of an unfinished file does not tell whose it is.
            Stream.concat(inLog.stream(), inData.stream())
                    .filter(Storage.Entry::isUnpublished)
                    .forEach(this::remove);
        }
        return new TableEditor.Removed(files, bytes);
    }

    /** Takes the leases of stalled writers away, and returns the others. */
    private List<Lease.Holder> runningWriters() {
        Map<Boolean, List<Lease.Holder>> holders =
                Lease.holders(log).stream().collect(Collectors.partitioningBy(holder -> holder.isRunning(now)));
        List<Lease.Holder> stalled = holders.getOrDefault(false, List.of());
        if (!stalled.isEmpty()) {
            stalled.forEach(holder -> Lease.remove(log, holder.id()));
            // One that has just checked its lease now finds its version number taken, and checks again.
            try (Transaction fence = Transaction.onTable(log)) {
                fence.commitToNewest(base -> new Change(base.layout()));
            }
        }
        return holders.getOrDefault(true, List.of());
    }

    private boolean isOlderThan(Duration age, long version) {
        try (Manifest manifest = log.open(version)) {
            return Duration.between(manifest.committed(), now).compareTo(age) >= 0;
        }
    }

    private void remove(Storage.Entry entry) {
        if (!entry.folder()) {
            log.storage().delete(entry.location());
            files++;
            bytes += entry.length();
        }
    }
}
