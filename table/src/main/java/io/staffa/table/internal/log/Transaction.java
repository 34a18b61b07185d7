package io.staffa.table.internal.log;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.table.Version;
import io.staffa.writer.StaffaWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One change to a table, from its lease to its commit. Closing it removes whatever it wrote and did not commit. */
public final class Transaction implements AutoCloseable {

    static final String FIRST_COMMIT_ENDING = ".first";

    private static final int LOSSES_BEFORE_TURN = 2;

    private final Log log;
    private final boolean makesFolder;
    private final Lease lease;
    private final Drafts drafts;
    private @Nullable Manifest base;

    private boolean mayBeCommitted;
    private Set<String> named = Set.of();
    private @Nullable ManifestHeader committed;
    private boolean closed;

    private Transaction(Log log, Lease.Kind kind, long newest, long oldestNeeded, boolean makesFolder) {
        this.log = log;
        this.makesFolder = makesFolder;
        // Taken before the base is read, so that no vacuum frees a version number that this could then claim.
        this.lease = new Lease(log, kind, Math.min(newest, oldestNeeded));
        this.drafts = new Drafts(log, lease.id(), "");
        try {
            base = log.openNewest(newest);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Starts a change to a table that exists. */
    public static Transaction onTable(Log log) {
        return onTable(log, Lease.Kind.WRITER, Long.MAX_VALUE);
    }

    /** Starts a change that writes many of a table's files again. */
    public static Transaction rewriting(Log log) {
        return onTable(log, Lease.Kind.REWRITER, Long.MAX_VALUE);
    }

    /** Starts a change that needs an older version, which nothing then removes. */
    public static Transaction reaching(Log log, long version) {
        return onTable(log, Lease.Kind.WRITER, Math.max(1, version)).handOver(transaction -> {
            if (log.has(version)
                    && Lease.holders(log).stream()
                            .anyMatch(holder -> holder.is(Lease.Kind.EXPIRER) && holder.version() > version)) {
                throw new StaffaException(
                        log.root() + " no longer keeps version " + version + ", which is being removed");
            }
            return transaction;
        });
    }

    private static Transaction onTable(Log log, Lease.Kind kind, long oldestNeeded) {
        Call<Boolean> exists = new Call<>(log, Log::exists);
        Call<Boolean> hasNoStrays = log.checkStrays();
        Call<Long> newestVersion = new Call<>(log, Log::newestVersion);
        long newest = exists.answer() ? newestVersion.answer() : 0;
        if (newest == 0) {
            throw log.noCommit();
        }
        var unused = hasNoStrays.answer();
        return new Transaction(log, kind, newest, oldestNeeded, /* makesFolder= */ false);
    }

    /** Starts a change to a table, or to where there is nothing or an empty folder. */
    public static Transaction onTableOrNothing(Log log) {
        Call<Boolean> exists = new Call<>(log, Log::exists);
        Call<Boolean> hasNoStrays = log.checkStrays();
        Call<Long> newest = new Call<>(log, Log::newestVersion);
        Optional<Storage.Entry> existing = log.storage().stat(log.root());
        // Another first writer may make it a table between two looks.
        if (existing.isPresent() && !exists.answer() && !log.isBare() && !log.exists()) {
            throw new StaffaException(
                    log.root() + " is " + (existing.get().folder() ? "a folder that is not a table" : "a file")
                            + ", and is never replaced by one. Choose another name");
        }
        var unused = hasNoStrays.answer();
        return new Transaction(log, Lease.Kind.WRITER, newest.answer(), Long.MAX_VALUE, existing.isEmpty());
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

    /** Returns the version that was the newest at the start, or at the last attempt to commit. */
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

    /**
     * Runs some steps on the newest version and commits what they did, as often as another writer comes first. Returns nothing
     * if they did nothing.
     */
    public Optional<Version> commit(String operation, Consumer<Change> steps) {
        try (Turn turn = new Turn(log)) {
            Duration attempt = Duration.ZERO;
            for (int losses = 0; ; losses++) {
                turn.await();
                if (losses >= LOSSES_BEFORE_TURN) {
                    turn.take(attempt);
                }
                long start = System.nanoTime();
                moveToNewest();
                Change change = new Change(log, base);
                steps.accept(change);
                if (change.isEmpty()) {
                    return Optional.empty();
                }
                if (!log.has(baseVersion() + 1)) {
                    ManifestDraft manifest = ManifestDraft.of(change, operation, drafts);
                    if (tryCommit(manifest)) {
                        committed = manifest.header();
                        ifPossible(() -> log.writeHint(manifest.header().number()));
                        return Optional.of(manifest.header().version());
                    }
                }
                attempt = Duration.ofNanos(System.nanoTime() - start);
            }
        }
    }

    private void moveToNewest() {
        if (base == null || !log.isNewest(base.version())) {
            // Whatever else fails for a writer that has lost its lease, this is the cause.
            Lease.checkHeld(log, lease.id());
            Manifest newest = log.openNewest();
            if (base != null) {
                if (newest == null) {
                    throw log.noCommit();
                }
                base.close();
            }
            base = newest;
        }
    }

    /** Commits a version that changes nothing, and leaves the housekeeping to the caller. */
    void commitFence() {
        commit("vacuum", change -> change.setLayout(change.layout()));
        committed = null;
    }

    /** What cannot be removed now is left for a vacuum, and is no reason to fail. */
    @Override
    public void close() {
        close(() -> {});
    }

    /** Closes, and removes the files that other processes wrote under the lease, but for those that may be committed. */
    public void closeAndSweep() {
        close(() -> log.list(log.dataFolder()).stream()
                .filter(file -> Drafts.writerOf(file.name()).equals(lease.id())
                        && !(mayBeCommitted && named.contains(file.name())))
                .forEach(file -> log.storage().delete(file.location())));
    }

    private void close(Runnable afterLease) {
        if (closed) {
            return;
        }
        closed = true;
        drafts.discardAllBut(mayBeCommitted ? named : Set.of());
        ifPossible(lease::close);
        ifPossible(afterLease);
        ManifestHeader newest = committed;
        if (newest != null) {
            ifPossible(() -> Expiry.afterCommit(log, newest));
        }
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

    private boolean tryCommit(ManifestDraft draft) {
        // A vacuum commits after it revokes a lease, so a check here and a free version number prove it held.
        Lease.checkHeld(log, lease.id());
        long version = draft.header().number();
        named = draft.names();
        try (StaffaWriter manifest = draft.start(log)) {
            if (base == null) {
                // With no version to commit on, a vacuum stops this by removing the unfinished manifest.
                // An object store shows none, so a note tells the vacuum that it is too late.
                if (log.storage().isRemote(log.root())) {
                    Notes.writeAdvice(
                            log,
                            log.dataFile(drafts.newName(FIRST_COMMIT_ENDING)),
                            new Notes.Note(version, Instant.now()));
                }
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
        if (!learn(() -> Lease.isHeld(log, lease.id()) || keepsIfSound(version))) {
            throw new StaffaException(unknownOutcome() + "It stalled while committing, and a vacuum took its lease");
        }
        return true;
    }

    /**
     * After a stall, a number may be free only because a vacuum removed its first owner. Such a manifest would start a history
     * of its own, so one that may be such is removed. It would be the oldest, and not the newest.
     */
    private boolean keepsIfSound(long version) {
        if (log.has(version - 1) || log.versions().stream().allMatch(other -> other <= version)) {
            return true;
        }
        log.storage().delete(log.manifestFile(version));
        return false;
    }

    /** Returns the id of the writer that committed a version, which is empty if none has. */
    private String committerOf(long version) {
        return log.has(version) ? Manifest.headerOf(log, version).writer() : "";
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
