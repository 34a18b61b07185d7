package io.staffa.table.internal.log;

import io.staffa.format.StaffaException;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Checksums;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.io.Place;
import io.staffa.format.internal.io.Source;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * A running writer's notice to vacuums, which leave alone its files and every version from the one that it started at.
 * A vacuum takes away a lease that is no longer renewed, and its writer then cannot commit. Renewals go to a second
 * file, so that none brings a lease back.
 */
public final class Lease implements AutoCloseable {
    private static final Duration RENEWAL = Duration.ofMinutes(1);
    private static final Duration TIMEOUT = Duration.ofMinutes(15);
    private static final String HELD = ".lease";
    private static final String RENEWED = ".renewed";
    private static final int BYTES = 2 * Long.BYTES + Checksums.BYTES;

    private final Log log;
    private final String id = UUID.randomUUID().toString().replace("-", "");
    private final ScheduledExecutorService renewals;

    /** What a lease says: its writer's id, the version that it started at, and when it was last alive. */
    public record Holder(String id, long version, Instant renewed) {
        public boolean isRunning(Instant now) {
            return renewed.plus(TIMEOUT).isAfter(now);
        }
    }

    Lease(Log log) {
        this.log = log;
        long version = log.newestVersion();
        write(HELD, version, Storage.IfExists.CLAIM);
        renewals = Executors.newSingleThreadScheduledExecutor(task -> {
            Thread thread = new Thread(task, "staffa-lease");
            thread.setDaemon(true);
            return thread;
        });
        var unused = renewals.scheduleWithFixedDelay(
                () -> Transaction.ifPossible(() -> write(RENEWED, version, Storage.IfExists.REPLACE)),
                RENEWAL.toSeconds(),
                RENEWAL.toSeconds(),
                TimeUnit.SECONDS);
    }

    public static List<Holder> holders(Log log) {
        return log.list(log.writersFolder()).stream()
                .map(Storage.Entry::name)
                .filter(name -> name.endsWith(HELD))
                .map(name -> name.substring(0, name.length() - HELD.length()))
                .flatMap(id -> read(log, id, RENEWED).or(() -> read(log, id, HELD)).stream())
                .toList();
    }

    public static void remove(Log log, String id) {
        log.storage().delete(location(log, id, HELD));
        log.storage().delete(location(log, id, RENEWED));
    }

    String id() {
        return id;
    }

    void checkHeld() {
        if (log.storage().stat(location(log, id, HELD)).isEmpty()) {
            throw new StaffaException("This write to " + log.root() + " stalled for over " + TIMEOUT.toMinutes()
                    + " minutes, and a vacuum removed its files. Run it again");
        }
    }

    @Override
    public void close() {
        renewals.shutdownNow();
        remove(log, id);
    }

    private void write(String ending, long version, Storage.IfExists ifExists) {
        ByteWriter bytes = new ByteWriter();
        bytes.writeLong(version);
        bytes.writeLong(Instant.now().toEpochMilli());
        Checksums.seal(bytes, 0);
        try (OutputFile out = log.storage().create(location(log, id, ending), ifExists)) {
            out.write(bytes.array(), 0, bytes.size());
            out.publish();
        }
    }

    private static Optional<Holder> read(Log log, String id, String ending) {
        String location = location(log, id, ending);
        try (Source file = new Source(log.storage().open(location), 0)) {
            return Optional.of(file.readBlock(
                    new Extent(0, BYTES),
                    Place.of("lease"),
                    in -> new Holder(id, in.readLong(), Instant.ofEpochMilli(in.readLong()))));
        } catch (StaffaException e) {
            if (log.storage().stat(location).isPresent()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private static String location(Log log, String id, String ending) {
        return log.writersFolder() + "/" + id + ending;
    }
}
