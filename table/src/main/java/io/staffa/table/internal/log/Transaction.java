package io.staffa.table.internal.log;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.table.CommitConflictException;
import io.staffa.writer.StaffaWriter;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One change to a table, from its lease to its commit. Closing it removes whatever it wrote and did not commit. */
public final class Transaction implements AutoCloseable {

    private final Log log;
    private final boolean makesFolder;
    private final Lease lease;
    private final Drafts drafts;
    private @Nullable Manifest base;

    private boolean mayBeCommitted;
    private boolean closed;

    private Transaction(Log log) {
        this.log = log;
        this.makesFolder = log.storage().stat(log.root()).isEmpty();
        // Taken before the base is read, so that no vacuum frees a version number that this could then claim.
        this.lease = new Lease(log);
        this.drafts = new Drafts(log, lease.id(), "-");
        try {
            base = log.openNewest();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Starts a change to a table that exists. */
    public static Transaction onTable(Log log) {
        if (!log.exists() || log.newestVersion() == 0) {
            throw log.noCommit();
        }
        log.refuseStrays();
        return new Transaction(log);
    }

    /** Starts a change to a table, or to where there is nothing or an empty folder. */
    public static Transaction onTableOrNothing(Log log) {
        Optional<Storage.Entry> existing = log.storage().stat(log.root());
        if (existing.isPresent() && !log.exists() && !log.isBare()) {
            throw new StaffaException(
                    log.root() + " is " + (existing.get().folder() ? "a folder that is not a table" : "a file")
                            + ", and is never replaced by one. Choose another name");
        }
        log.refuseStrays();
        return new Transaction(log);
    }

    /** Gives this to the writer that is made for it, or ends it if none can be. */
    public <T> T handOver(Function<Transaction, T> writer) {
        try {
            return writer.apply(this);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    public Drafts drafts() {
        return drafts;
    }

    public Log log() {
        return log;
    }

    public void refuseBase() {
        if (base != null) {
            throw new StaffaException("The table " + log.root() + " already exists. Append to it, or replace it");
        }
    }

    /** Returns the manifest that the change is made to. */
    public Manifest base() {
        if (base == null) {
            throw log.noCommit();
        }
        return base;
    }

    /** Returns the base's version, or 0 if there is none. */
    public long baseVersion() {
        return base == null ? 0 : base.version();
    }

    /** Commits a change to the base, or fails if that is no longer the newest. */
    public void commit(Change change) {
        if (!tryCommit(change)) {
            throw new CommitConflictException(log.root());
        }
    }

    /** Commits a table's first version. If there is one, it returns false, and there is a {@link #base}. */
    public boolean tryCommitFirst(Change change) {
        if (base == null) {
            if (tryCommit(change)) {
                return true;
            }
            base = log.openNewest();
        }
        return false;
    }

    /** Commits a change that suits any base, making it anew each time that another comes first. */
    public void commitToNewest(Function<Manifest, Change> change) {
        while (!tryCommit(change.apply(base()))) {
            base().close();
            base = log.openNewest();
        }
    }

    /** What cannot be removed now is left for a vacuum, and is no reason to fail. */
    @Override
    public void close() {
        close(() -> {});
    }

    /** Closes, and removes the files that other processes wrote under the lease, but for those that may be committed. */
    public void closeAndSweep(Set<String> committed) {
        close(() -> log.list(log.dataFolder()).stream()
                .filter(file -> Drafts.writerOf(file.name()).equals(lease.id())
                        && !(mayBeCommitted && committed.contains(file.name())))
                .forEach(file -> log.storage().delete(file.location())));
    }

    private void close(Runnable afterLease) {
        if (closed) {
            return;
        }
        closed = true;
        if (!mayBeCommitted) {
            drafts.discardAll();
        }
        ifPossible(lease::close);
        ifPossible(afterLease);
        if (base != null) {
            ifPossible(base::close);
        } else if (!mayBeCommitted) {
            // Only empty folders go, and none while another writer has a lease.
            ifPossible(() -> Stream.of(log.writersFolder(), log.dataFolder(), log.folder())
                    .forEach(log.storage()::delete));
            if (makesFolder) {
                ifPossible(() -> log.storage().delete(log.root()));
            }
        }
    }

    /** Runs a step of housekeeping, whose failure leaves the table as right as its success. */
    static void ifPossible(Runnable step) {
        try {
            step.run();
        } catch (StaffaException leftForVacuum) {
            // The caller's own outcome is the one to report.
        }
    }

    private boolean tryCommit(Change change) {
        // A vacuum commits after it revokes a lease, so a check here and a free version number prove it held.
        Lease.checkHeld(log, lease.id());
        long version = Change.versionAfter(base);
        try (StaffaWriter manifest = change.write(log, base, lease.id())) {
            if (base == null) {
                // With no version to commit on, a vacuum stops this by removing the unfinished manifest.
                Lease.checkHeld(log, lease.id());
            }
            mayBeCommitted = true;
            manifest.commit();
        } catch (StaffaException e) {
            // Storage may fail after it has published, or publish after it has failed, so the files stay.
            String winner = learn(() -> committerOf(version));
            if (winner.isEmpty()) {
                throw e;
            }
            if (winner.equals(lease.id())) {
                throw new StaffaException(
                        "The change to " + log.root()
                                + " was made, so do not run it again, but it may not survive a power cut. "
                                + e.getMessage(),
                        e);
            }
            mayBeCommitted = false;
            return false;
        }
        // After a stall since the check, the number may be free only because a vacuum removed its first owner.
        if (!learn(() -> Lease.isHeld(log, lease.id()) || log.newestVersion() == version)) {
            throw new StaffaException(unknownOutcome() + "It stalled while committing, and a vacuum took its lease");
        }
        return true;
    }

    /** Returns the id of the writer that committed a version, which is empty if none has. */
    private String committerOf(long version) {
        if (log.storage().stat(log.manifestFile(version)).isEmpty()) {
            return "";
        }
        try (Manifest winner = log.open(version)) {
            return winner.header().writer();
        }
    }

    /** Asks storage how a commit ended. A plain error here would invite a second run, which could double rows. */
    private <T> T learn(Supplier<T> outcome) {
        try {
            return outcome.get();
        } catch (StaffaException e) {
            throw mayBeCommitted ? new StaffaException(unknownOutcome() + e.getMessage(), e) : e;
        }
    }

    private String unknownOutcome() {
        return "The change to " + log.root() + " may have been made, so look before you run it again. ";
    }
}
