package io.staffa.service.internal.follow;

import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.staffa.format.StaffaException;
import io.staffa.table.CommitConflictException;
import io.staffa.table.TableOptions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Keeps a table equal to one in PostgreSQL, through failures of the server and the network. */
public final class Follower {
    public static final String TIME_MARK = Bookmark.TIME;
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final long LONGEST_PAUSE_MILLIS = 5000;

    /** A single run gives up after this many failures in a row. */
    private static final int MOST_FAILURES = 8;

    /** A stream that is refused this often in a row has met a change that the server cannot send. */
    private static final int MOST_REFUSALS = 3;

    /** The starts of the SQLSTATEs of a lost connection, a rollback, a lack of resources, a slot or lock in use, and a shutdown. */
    private static final List<String> PASSING_STATES = List.of("08", "40", "53", "55006", "55P03", "57");

    private final FollowSettings settings;
    private final FollowMetrics metrics;
    private final Consumer<String> log;
    private boolean hasConnected;

    private interface Work {
        void run(Attempt attempt) throws SQLException, InterruptedException;
    }

    /** Registers its metrics. It tells what it does in lines, from any thread. */
    public Follower(FollowSettings settings, PrometheusRegistry registry, Consumer<String> log) {
        this.settings = settings;
        this.metrics = new FollowMetrics(registry);
        this.log = log;
    }

    /**
     * Follows until it is interrupted, or has caught up if that is all it was asked to do.
     *
     * @throws StaffaException if it cannot connect at first, or meets something that trying again would not cure
     */
    public void run() throws InterruptedException {
        String snapshotReason = null;
        int failures = 0;
        int refusals = 0;
        while (true) {
            String reason = snapshotReason;
            double snapshots = metrics.snapshots.get();
            double commits = metrics.commits.get();
            try {
                attempt(attempt -> attempt.follow(reason));
                return;
            } catch (SnapshotNeeded e) {
                snapshotReason = e.getMessage();
            } catch (SQLException | CommitConflictException e) {
                boolean wasStreaming = metrics.phase() == FollowMetrics.Phase.STREAMING;
                failures = wasStreaming && !settings.once() ? 0 : failures + 1;
                boolean isRefusal = e instanceof SQLException failure
                        && PASSING_STATES.stream().noneMatch(stateOf(failure)::startsWith);
                // A slot or publication that is taken away fails the stream, and the next attempt makes it anew.
                if ((isRefusal && !wasStreaming) || !hasConnected || (settings.once() && failures >= MOST_FAILURES)) {
                    throw e instanceof SQLException failure ? explained(failure) : (CommitConflictException) e;
                }
                boolean hasCopied = metrics.snapshots.get() > snapshots;
                refusals = (hasCopied || metrics.commits.get() > commits ? 0 : refusals) + (isRefusal ? 1 : 0);
                if (refusals >= MOST_REFUSALS) {
                    snapshotReason = "the server cannot send one of the changes";
                } else if (hasCopied || wasStreaming) {
                    snapshotReason = null;
                }
                log.accept("Connecting again after a failure: " + oneLine(e));
                metrics.reconnects.inc();
            } catch (StaffaException e) {
                // Storage reports an interrupt as a failure, and leaves the flag set.
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                throw e;
            } finally {
                metrics.enter(FollowMetrics.Phase.DISCONNECTED);
            }
            Thread.sleep(Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(failures, MOST_FAILURES)));
        }
    }

    /** Removes the slot and the publication from the source. The table stays. */
    public void drop() throws InterruptedException {
        try {
            attempt(Attempt::remove);
        } catch (SQLException e) {
            throw explained(e);
        }
    }

    /** Returns the layout of the table, if there is one already. It is kept, whatever the settings' options. */
    public Optional<TableOptions> layout() {
        return new Target(settings).state().map(Target.State::options);
    }

    /** Returns what keeps it from following, for a health check. A standby has no problem. */
    public Optional<String> problem() {
        return metrics.phase() == FollowMetrics.Phase.DISCONNECTED
                ? Optional.of("Not connected to PostgreSQL at " + settings.address())
                : Optional.empty();
    }

    private void attempt(Work work) throws SQLException, InterruptedException {
        try (Connection control = settings.address().connect();
                Connection replication = settings.address().connectForReplication()) {
            hasConnected = true;
            work.run(new Attempt(settings, control, replication, metrics, log));
        }
    }

    private StaffaException explained(SQLException failure) {
        String state = stateOf(failure);
        String remedy = "";
        if (state.startsWith("28") || state.equals("08004")) {
            remedy = " Check the user and pg_hba.conf, and give a password in PGPASSWORD or ~/.pgpass";
        } else if (state.equals("42501")) {
            remedy =
                    " The user needs REPLICATION, and to read all of the table. To publish it, they must own it and have CREATE on the database";
        }
        String cause = oneLine(failure);
        return new StaffaException(
                "PostgreSQL at " + settings.address() + ": " + cause
                        + (cause.endsWith(".") || remedy.isEmpty() ? "" : ".") + remedy,
                failure);
    }

    private static String oneLine(Exception failure) {
        return String.valueOf(failure.getMessage()).replaceAll("\\s+", " ");
    }

    private static String stateOf(SQLException failure) {
        return String.valueOf(failure.getSQLState());
    }
}
