package io.staffa.service.internal.follow;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.postgresql.PGConnection;

/**
 * Runs statements that may wait for other sessions, and cancels them on an interrupt. The driver ignores interrupts, and a server
 * that waits does not notice that its client has gone, so it would keep the follower's lock.
 */
final class Interruptible {
    private static final int MOST_CANCELS = 20;
    private static final int MILLIS_PER_CANCEL = 100;

    private Interruptible() {}

    static void run(Connection connection, String sql) throws SQLException, InterruptedException {
        ask(connection, same -> {
            Sql.run(same, sql);
            return true;
        });
    }

    static <T> T ask(Connection connection, Sql.Work<T> work) throws SQLException, InterruptedException {
        FutureTask<T> answer = new FutureTask<>(() -> work.on(connection));
        Thread asking = new Thread(answer, "staffa-follow-statement");
        asking.setDaemon(true);
        asking.start();
        try {
            return answer.get();
        } catch (InterruptedException e) {
            try {
                cancel(connection, asking);
            } catch (SQLException disconnected) {
                e.addSuppressed(disconnected);
            }
            throw e;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof SQLException failure) {
                throw failure;
            }
            throw new IllegalStateException(e.getCause());
        }
    }

    private static void cancel(Connection connection, Thread asking) throws SQLException, InterruptedException {
        // The server ignores a cancel that overtakes its statement.
        for (int i = 0; i < MOST_CANCELS && asking.isAlive(); i++) {
            connection.unwrap(PGConnection.class).cancelQuery();
            asking.join(MILLIS_PER_CANCEL);
        }
        if (asking.isAlive()) {
            connection.abort(Runnable::run);
        }
    }
}
