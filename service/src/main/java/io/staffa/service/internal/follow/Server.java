package io.staffa.service.internal.follow;

import io.staffa.format.StaffaException;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * The server that a replication connection has reached.
 *
 * @param system the identifier of its cluster, which its physical copies share
 * @param timeline changes when a copy is promoted, or a backup recovered
 * @param position how far its log was on disk
 */
record Server(String system, String timeline, long position) {
    private static final int OLDEST_RELEASE = 13;

    static long positionOf(Connection ordinary) throws SQLException {
        return Sql.position(
                Sql.texts(ordinary, "SELECT pg_current_wal_flush_lsn()").get(0));
    }

    static Server of(Connection replication) throws SQLException {
        if (replication.getMetaData().getDatabaseMajorVersion() < OLDEST_RELEASE) {
            throw new StaffaException("Following needs PostgreSQL " + OLDEST_RELEASE + " or later");
        }
        return Sql.rows(
                        replication,
                        "IDENTIFY_SYSTEM",
                        row -> new Server(row.getString(1), row.getString(2), Sql.position(row.getString(3))))
                .get(0);
    }
}
