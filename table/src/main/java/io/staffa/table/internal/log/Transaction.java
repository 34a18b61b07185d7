package io.staffa.table.internal.log;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.reader.DeletedRows;
import io.staffa.reader.StaffaReader;
import io.staffa.table.CommitConflictException;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One change to a table, from its lease to its commit. Closing it removes whatever it wrote and did not commit. */
public final class Transaction implements AutoCloseable {
    private static final String COMPACTED = "-c";

    private final Log log;
    private final boolean makesFolder;
    private final Lease lease;
    private final Set<String> written = new LinkedHashSet<>();
    private @Nullable Manifest base;
    private String separator = "-";
    private int namesGiven;
    private boolean mayBeCommitted;
    private boolean closed;

    /** Starts a change to a table, or to where there may not be one yet. */
    public Transaction(Log log) {
        this.log = log;
        this.makesFolder = log.storage().stat(log.root()).isEmpty();
        // Taken before the base is read, so that no vacuum frees a version number that this could then claim.
        this.lease = new Lease(log);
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
        return new Transaction(log);
    }

    /** Returns the id of the writer that gave a file of the data folder its name. */
    public static String writerOf(String name) {
        return name.substring(0, Math.max(0, name.indexOf('-')));
    }

    /** Returns whether a compaction gave a file of the data folder its name. */
    public static boolean isCompacted(String name) {
        return name.startsWith(writerOf(name) + COMPACTED);
    }

    /** Makes the names of new files tell that a compaction wrote them. */
    public void markAsCompaction() {
        separator = COMPACTED;
    }

    public Log log() {
        return log;
    }

    public boolean hasBase() {
        return base != null;
    }

    /** Returns the manifest that the change is made to. */
    public Manifest base() {
        if (base == null) {
            throw log.noCommit();
        }
        return base;
    }

    public String newName(String ending) {
        String name = lease.id() + separator + namesGiven++ + ending;
        written.add(name);
        return name;
    }

    public StaffaWriter create(String name, Schema schema, WriterOptions options) {
        return StaffaWriter.create(log.storage(), log.dataFile(name), schema, options.tableMember());
    }

    /** Opens a file that this has written. */
    public StaffaReader open(String name) {
        return StaffaReader.open(log.storage(), log.dataFile(name)).asMember(DeletedRows.NONE);
    }

    public void discard(String name) {
        log.storage().delete(log.dataFile(name));
        written.remove(name);
    }

    /** Commits a change to the base, or fails if that is no longer the newest. */
    public void commit(Change change) {
        if (!tryCommit(change)) {
            throw new CommitConflictException(log.root());
        }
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
        if (closed) {
            return;
        }
        closed = true;
        if (!mayBeCommitted) {
            written.forEach(name -> ifPossible(() -> log.storage().delete(log.dataFile(name))));
        }
        ifPossible(lease::close);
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
        lease.checkHeld();
        long version = Change.versionAfter(base);
        try (StaffaWriter manifest = change.write(log, base, lease.id())) {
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
        if (!learn(() -> lease.isHeld() || log.newestVersion() == version)) {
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
