package io.staffa.table.internal.log;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * A running writer's notice to vacuums, which leave alone its files and every version from the one that it started at.
 * A vacuum takes away a lease that is no longer renewed, and its writer then cannot commit. Renewals go to a second
 * file, so that none brings a lease back. A third marks it as revoked, while it still guards the writer's files.
 */
public final class Lease implements AutoCloseable {
    private static final Duration RENEWAL = Duration.ofMinutes(1);
    private static final Duration TIMEOUT = Duration.ofMinutes(15);
    private static final String HELD = ".lease";
    private static final String RENEWED = ".renewed";
    private static final String REVOKED = ".revoked";

    /** What a holder is doing, which the start of its id tells. */
    public enum Kind {
        WRITER(""),
        /** Writes files again, so that others must not merge those meanwhile. */
        REWRITER("r"),
        /** Removes the versions before its own, so that none of those may be restored. */
        EXPIRER("x");

        private final String prefix;

        Kind(String prefix) {
            this.prefix = prefix;
        }
    }

    private final Log log;

    private final String id;

    private final ScheduledExecutorService renewals;

    /** What a lease says: its writer's id, the oldest version that it needs, and when it was first and last alive. */
    public record Holder(String id, long version, Instant started, Instant renewed) {
        public boolean isRunning(Instant now) {
            return renewed.plus(TIMEOUT).isAfter(now);
        }

        public boolean is(Kind kind) {
            return id.startsWith(kind.prefix);
        }
    }

    Lease(Log log, Kind kind, long version) {
        this.log = log;
        this.id = kind.prefix + UUID.randomUUID().toString().replace("-", "");
        ensure(log, location(log, id, HELD), version);
        renewals = Executors.newSingleThreadScheduledExecutor(task -> {
            Thread thread = new Thread(task, "staffa-lease");
            thread.setDaemon(true);
            return thread;
        });
        var unused = renewals.scheduleWithFixedDelay(
                () -> Transaction.ifPossible(
                        () -> write(log, location(log, id, RENEWED), version, Storage.IfExists.REPLACE)),
                RENEWAL.toSeconds(),
                RENEWAL.toSeconds(),
                TimeUnit.SECONDS);
    }

    public static List<Holder> holders(Log log) {
        return log.list(log.writersFolder()).stream()
                .map(Storage.Entry::name)
                .filter(name -> name.endsWith(HELD))
                .map(name -> name.substring(0, name.length() - HELD.length()))
                .flatMap(id -> read(log, id).stream())
                .toList();
    }

    public static Set<String> idsOf(List<Holder> holders) {
        return holders.stream().map(Holder::id).collect(Collectors.toSet());
    }

    /** Makes every later check of a lease fail. */
    public static void revoke(Log log, Holder holder) {
        ensure(log, location(log, holder.id(), REVOKED), holder.version());
    }

    public static void remove(Log log, String id) {
        log.storage().delete(location(log, id, HELD));
        Call<Boolean> renewalRemoved = new Call<>(log, asked -> {
            asked.storage().delete(location(log, id, RENEWED));
            return true;
        });
        log.storage().delete(location(log, id, REVOKED));
        var unused = renewalRemoved.answer();
    }

    /** Returns whether a file of the writers' folder is a renewal or a mark that has outlived its lease. */
    public static boolean isOrphan(Log log, String name) {
        return (name.endsWith(RENEWED) || name.endsWith(REVOKED))
                && !log.exists(location(log, name.substring(0, name.lastIndexOf('.')), HELD));
    }

    String id() {
        return id;
    }

    static boolean isHeld(Log log, String id) {
        // The mark is removed after the lease, so it is looked for first.
        return !log.exists(location(log, id, REVOKED)) && log.exists(location(log, id, HELD));
    }

    public static void checkHeld(Log log, String id) {
        if (!isHeld(log, id)) {
            throw new StaffaException("This write to " + log.root() + " has ended, or stalled for over "
                    + TIMEOUT.toMinutes() + " minutes, and a vacuum removed its files. Run it again");
        }
    }

    @Override
    public void close() {
        renewals.shutdownNow();
        remove(log, id);
    }

    /** Tries twice, because no lease guards these files while they are unfinished, and a vacuum may remove them. */
    private static void ensure(Log log, String location, long version) {
        try {
            write(log, location, version, Storage.IfExists.CLAIM);
        } catch (StaffaException e) {
            if (!log.exists(location)) {
                write(log, location, version, Storage.IfExists.CLAIM);
            }
        }
    }

    private static Optional<Holder> read(Log log, String id) {
        Optional<Notes.Note> renewed = Notes.read(log, location(log, id, RENEWED));
        return Notes.read(log, location(log, id, HELD))
                .map(held -> new Holder(
                        id, held.number(), held.time(), renewed.orElse(held).time()));
    }

    private static void write(Log log, String location, long version, Storage.IfExists ifExists) {
        Notes.write(log, location, new Notes.Note(version, Instant.now()), ifExists);
    }

    private static String location(Log log, String id, String ending) {
        return log.writersFolder() + "/" + id + ending;
    }
}
