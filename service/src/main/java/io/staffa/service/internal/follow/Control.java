package io.staffa.service.internal.follow;

import java.sql.Connection;
import java.sql.SQLException;

/** A follower's ordinary connection, on which its threads take turns at short transactions. */
final class Control {
    /** A stream that is cut off in silence looks idle, so it is this connection that notices. */
    private static final int TIMEOUT_MILLIS = 30_000;

    private final Connection connection;

    Control(Connection connection) throws SQLException {
        this.connection = connection;
        connection.setNetworkTimeout(Runnable::run, TIMEOUT_MILLIS);
    }

    synchronized <T> T ask(Sql.Work<T> work) throws SQLException {
        try {
            T answer = work.on(connection);
            connection.commit();
            return answer;
        } catch (SQLException | RuntimeException e) {
            try {
                connection.rollback();
            } catch (SQLException disconnected) {
                e.addSuppressed(disconnected);
            }
            throw e;
        }
    }
}
