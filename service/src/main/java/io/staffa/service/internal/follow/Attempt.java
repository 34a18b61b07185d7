package io.staffa.service.internal.follow;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.table.CommitConflictException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that a follower does on one pair of connections: wait its turn, copy if need be, and stream. */
final class Attempt {
    private static final int STANDBY_MILLIS = 500;

    /** The server takes a moment to notice that a follower has ended, so even a single run waits this long for its turn. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final FollowSettings settings;
    private final Control control;
    private final FollowMetrics metrics;
    private final Consumer<String> log;
    private final Target target;
    private final Catalog catalog;
    private final Slot slot;

    Attempt(
            FollowSettings settings,
            Connection control,
            Connection replication,
            FollowMetrics metrics,
            Consumer<String> log)
            throws SQLException {
        this.settings = settings;
        this.control = new Control(control);
        this.metrics = metrics;
        this.log = log;
        target = new Target(settings);
        catalog = this.control.ask(connection -> new Catalog(connection, settings));
        slot = new Slot(
                replication,
                Optional.ofNullable(settings.slot())
                        .map(Slot::named)
                        .or(() -> target.state()
                                .map(state -> Slot.named(state.bookmark().slot())))
                        .orElseGet(() -> Slot.nameFor(
                                settings.address().database(), catalog.tableName(), target.absoluteLocation())));
    }

    /** Follows until a failure, or until a single run has caught up. A reason is given if an earlier attempt found that it needs a snapshot. */
    void follow(@Nullable String snapshotReason) throws SQLException, InterruptedException {
        boolean stoodBy = awaitTurn(!settings.once());
        LagSampler sampler = new LagSampler(control, slot, metrics);
        try (sampler) {
            copyAndStream(stoodBy ? null : snapshotReason);
        } catch (CommitConflictException triedAgain) {
            throw triedAgain;
        } catch (StaffaException last) {
            warnOfSlot(last);
            throw last;
        }
    }

    private void warnOfSlot(StaffaException failure) {
        try {
            if (control.ask(slot::position) != 0) {
                log.accept("Stopping. The slot " + slot.name()
                        + " still makes PostgreSQL keep its log, until the disk is full."
                        + " Follow again soon, or remove it by running this with --drop");
            }
        } catch (SQLException disconnected) {
            failure.addSuppressed(disconnected);
        }
    }

    private void copyAndStream(@Nullable String snapshotReason) throws SQLException, InterruptedException {
        Server server = Server.of(slot.replication());
        Optional<Target.State> old = target.state();
        requireSameDatabase(old, server);
        requireNoOtherSlot(old);
        SourceTable table = readTable();
        String identity = Bookmark.identityOf(server, settings.address().database(), table);
        if (old.isPresent() && !old.get().bookmark().identity().equals(identity)) {
            throw notOurs(old.get(), identity);
        }
        SnapshotCopy copy = new SnapshotCopy(settings, target, catalog, slot, server);
        if (old.isEmpty() || snapshotReason != null) {
            // Refuses bad names and options before anything is made in the source.
            var unused = target.optionsFor(Schema.of(copy.fieldsOf(table)), table.key(), old);
            slot.publish(table);
            metrics.enter(FollowMetrics.Phase.COPYING);
            log.accept((old.isEmpty()
                            ? "Taking a snapshot of " + table.name()
                            : "Taking a new snapshot, as " + snapshotReason)
                    + ". It starts when the transactions that are writing have ended");
            log.accept("Copied the table. Rows: " + copy.run(control, table, old));
            metrics.snapshots.inc();
            server = Server.of(slot.replication());
            table = readTable();
        }
        stream(target.state().orElseThrow(), table, server);
    }

    /** Drops the slot and the publication. */
    void remove() throws SQLException, InterruptedException {
        requireSameDatabase(target.state(), Server.of(slot.replication()));
        awaitTurn(false);
        log.accept(slot.remove());
    }

    private void stream(Target.State state, SourceTable table, Server server)
            throws SQLException, InterruptedException {
        Bookmark stored = state.bookmark();
        if (!stored.timeline().equals(server.timeline()) || stored.position() > server.position()) {
            throw new SnapshotNeeded("the server was promoted or restored");
        }
        if (!stored.columns().equals(Digest.of(state.schema()))) {
            throw new SnapshotNeeded("the columns of " + settings.location() + " were altered");
        }
        table.fingerprint().requireStreamedSince(stored.fingerprint());
        requireSlotReaches(stored);
        try (ChangeStream stream = new ChangeStream(slot, stored.position());
                Compactor compactor = new Compactor(target, log);
                PendingChanges changes = new PendingChanges(target, state.schema(), table.key())) {
            // Only now can nobody else move it.
            requireSlotReaches(stored);
            metrics.enter(FollowMetrics.Phase.STREAMING);
            log.accept("Following " + table.name() + " from " + Sql.lsn(stored.position()) + ", through the slot "
                    + slot.name());
            new Feed(
                            stream,
                            new Decoder(table, state.schema(), changes),
                            changes,
                            this::look,
                            compactor,
                            metrics,
                            stored)
                    .runUntil(settings.once() ? server.position() : Long.MAX_VALUE);
        } catch (UnfitValue e) {
            throw new SnapshotNeeded(
                    "the stream has a value that does not suit its column, and may have been corrected since");
        }
    }

    private void requireSlotReaches(Bookmark stored) throws SQLException {
        control.ask(connection -> {
            slot.requireReaches(connection, stored.position());
            return true;
        });
    }

    private Fingerprint look() throws SQLException {
        try {
            return control.ask(connection -> {
                metrics.serverIsAt(Server.positionOf(connection));
                return catalog.read(connection, slot.name()).fingerprint();
            });
        } catch (UnfitKey e) {
            // The next attempt withdraws the publication, which this one's streaming connection cannot.
            throw new SnapshotNeeded("the key has changed");
        }
    }

    private SourceTable readTable() throws SQLException, InterruptedException {
        try {
            return control.ask(connection -> catalog.read(connection, slot.name()));
        } catch (UnfitKey e) {
            if (slot.publishes(catalog.tableName())) {
                log.accept("The source cannot be updated while it is published. " + slot.remove());
            }
            throw e;
        }
    }

    /** Returns whether another follower was at work meanwhile. */
    private boolean awaitTurn(boolean mayStandBy) throws SQLException, InterruptedException {
        Instant patientUntil = Instant.now().plus(PATIENCE);
        boolean stoodBy = false;
        while (!slot.tryLock()) {
            if (!stoodBy && Instant.now().isAfter(patientUntil)) {
                if (!mayStandBy) {
                    throw new StaffaException("Another follower is using the slot " + slot.name() + ". Stop it first");
                }
                stoodBy = true;
                metrics.enter(FollowMetrics.Phase.STANDBY);
                log.accept("Standing by, as another follower is using the slot " + slot.name()
                        + ". If that one writes another table, give this one its own --slot");
            }
            Thread.sleep(STANDBY_MILLIS);
        }
        return stoodBy;
    }

    /** Nothing would move the old slot again, and the server would keep its log until the disk was full. */
    private void requireNoOtherSlot(Optional<Target.State> state) throws SQLException {
        String used = state.map(known -> known.bookmark().slot()).orElse(slot.name());
        if (!used.equals(slot.name()) && new Slot(slot.replication(), used).exists()) {
            throw new StaffaException(settings.location() + " follows through the slot " + used
                    + ". Leave --slot out, or first remove that slot with --drop");
        }
    }

    private void requireSameDatabase(Optional<Target.State> state, Server server) {
        String database = Bookmark.databaseOf(server, settings.address().database());
        if (state.isPresent() && !state.get().bookmark().identity().startsWith(database)) {
            throw notOurs(state.get(), database + catalog.tableName());
        }
    }

    private StaffaException notOurs(Target.State state, String source) {
        return new StaffaException(settings.location() + " follows another source ("
                + state.bookmark().identity() + ") than this one (" + source
                + "). Choose another name. If its source is gone, run its follower with --drop, and then remove it");
    }
}
