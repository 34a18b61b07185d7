package io.staffa.service.internal.follow;

import io.staffa.format.StaffaException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.postgresql.PGConnection;
import org.postgresql.replication.ReplicationSlotInfo;

/** A follower's replication slot and publication, which have one name, and the lock that lets one follower use them. */
record Slot(Connection replication, String name) {
    /** Keeps a follower from ever dropping another program's slot. */
    private static final String PREFIX = "staffa_";

    private static final int MOST_OF_TABLE_NAME = 36;

    /** Row filters and column lists are read as JSON, as releases before 15 lack those columns. */
    private static final String PUBLISHES_JUST_THE_TABLE = """
            SELECT coalesce(bool_and(prrelid = ?::int::oid AND pubinsert AND pubupdate AND pubdelete AND pubtruncate
                AND pubviaroot AND to_jsonb(r) ->> 'prqual' IS NULL AND to_jsonb(r) ->> 'prattrs' IS NULL), false)
            FROM pg_publication p LEFT JOIN pg_publication_rel r ON r.prpubid = p.oid WHERE pubname = ? GROUP BY p.oid""";

    static String named(String given) {
        String name = given.startsWith(PREFIX) ? given : PREFIX + given;
        if (!name.matches("[a-z0-9_]{8,63}")) {
            throw new StaffaException("A slot's name takes 1 to 56 lower-case letters, digits and underscores");
        }
        return name;
    }

    /** Returns the name that every follower of one table to one location arrives at. */
    static String nameFor(String database, String table, String location) {
        String readable = table.toLowerCase(Locale.ROOT).replace('.', '_').replaceAll("[^a-z0-9_]", "");
        return PREFIX + readable.substring(0, Math.min(readable.length(), MOST_OF_TABLE_NAME)) + "_"
                + Digest.of(database, table, location).substring(0, 12);
    }

    /** The lock lasts as long as the replication connection, which the server ends if a follower falls silent. */
    boolean tryLock() throws SQLException {
        return Sql.isTrue(
                replication, "SELECT pg_try_advisory_lock(?)", HexFormat.fromHexDigitsToLong(Digest.of(name), 0, 16));
    }

    /** Makes the publication unless it is there. It must be older than the slot, which reads the catalog of the past. */
    void publish(SourceTable table) throws SQLException, InterruptedException {
        if (!Sql.isTrue(replication, "SELECT current_setting('wal_level') = 'logical'")) {
            throw new StaffaException(
                    "PostgreSQL does not log enough to be followed. Run ALTER SYSTEM SET wal_level = logical, and restart it");
        }
        List<Boolean> suits =
                Sql.rows(replication, PUBLISHES_JUST_THE_TABLE, row -> row.getBoolean(1), table.oid(), name);
        if (suits.isEmpty()) {
            Interruptible.run(
                    replication,
                    "CREATE PUBLICATION " + Sql.quoted(name) + " FOR TABLE " + table.ownRows()
                            + " WITH (publish_via_partition_root = true)");
        } else if (!suits.get(0)) {
            throw new StaffaException(
                    "The publication " + name + " must publish all of " + table.name()
                            + " and nothing else, with publish_via_partition_root. Remove it with --drop, or choose another name with --slot");
        }
    }

    boolean publishes(String table) throws SQLException {
        return Sql.isTrue(
                replication,
                "SELECT prrelid = to_regclass(?) FROM pg_publication p JOIN pg_publication_rel ON prpubid = p.oid WHERE pubname = ?",
                table,
                name);
    }

    boolean exists() throws SQLException {
        return Sql.isTrue(replication, "SELECT true FROM pg_replication_slots WHERE slot_name = ?", name);
    }

    /** Returns the position from which it holds the log, even while it is being made, or 0 if it holds none. */
    long position(Connection connection) throws SQLException {
        List<String> held = Sql.texts(connection, """
                SELECT coalesce(confirmed_flush_lsn, restart_lsn) FROM pg_replication_slots
                WHERE slot_name = ?::name AND database = current_database() AND restart_lsn IS NOT NULL""", name);
        return held.isEmpty() ? 0 : Sql.position(held.get(0));
    }

    /** Makes the slot anew, once the transactions that are writing have ended. Its snapshot lasts until the connection is next used. */
    ReplicationSlotInfo recreate() throws SQLException, InterruptedException {
        drop();
        return Interruptible.ask(
                replication,
                connection -> connection
                        .unwrap(PGConnection.class)
                        .getReplicationAPI()
                        .createReplicationSlot()
                        .logical()
                        .withSlotName(name)
                        .withOutputPlugin("pgoutput")
                        .make());
    }

    /** Fails unless the slot has all changes after a position. PostgreSQL itself would skip the missing ones in silence. */
    void requireReaches(Connection connection, long position) throws SQLException {
        List<String> confirmed = Sql.texts(connection, """
                SELECT confirmed_flush_lsn FROM pg_replication_slots WHERE slot_name = ?::name AND database = current_database()
                AND confirmed_flush_lsn IS NOT NULL AND wal_status <> 'lost'""", name);
        if (confirmed.isEmpty()) {
            throw new SnapshotNeeded("the slot " + name + " is gone, or has lost its part of the log");
        }
        if (Sql.position(confirmed.get(0)) > position) {
            throw new SnapshotNeeded("the slot " + name + " has moved past the table");
        }
    }

    /** Drops the slot, and returns whether there was one. */
    boolean drop() throws SQLException {
        return !Sql.texts(
                        replication,
                        "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE slot_name = ? AND database = current_database()",
                        name)
                .isEmpty();
    }

    /** Drops the slot, and the publication if the user may. Returns what it did, as a message. */
    String remove() throws SQLException, InterruptedException {
        boolean hadSlot = drop();
        String drop = "DROP PUBLICATION " + Sql.quoted(name);
        List<Boolean> mayDrop = Sql.rows(
                replication,
                "SELECT pg_has_role(pubowner, 'USAGE') FROM pg_publication WHERE pubname = ?",
                row -> row.getBoolean(1),
                name);
        if (mayDrop.contains(false)) {
            return (hadSlot ? "Removed the slot " : "There is no slot ") + name
                    + ". The publication is another user's, and holds no log. Its owner can run: " + drop;
        }
        if (!mayDrop.isEmpty()) {
            Interruptible.run(replication, drop);
        }
        return (hadSlot || !mayDrop.isEmpty()
                        ? "Removed the slot and publication "
                        : "There is no slot or publication ")
                + name;
    }
}
