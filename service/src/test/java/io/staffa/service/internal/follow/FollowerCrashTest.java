package io.staffa.service.internal.follow;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Row;
import io.staffa.format.SortColumn;
import io.staffa.table.Table;
import io.staffa.table.TableOptions;
import io.staffa.table.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowerCrashTest extends WithPostgres {
    private static final long SEED = Long.getLong("staffa.follow.seed", 19);
    private static final int KEYS = 300;
    private static final int KILLS = 6;
    private static final String STANDBYS =
            "SELECT pid FROM pg_stat_activity WHERE starts_with(query, 'SELECT pg_try_advisory_lock')";

    @Test
    void everyVersionAndReplyIsAStateThatTheSourceHadWhateverIsKilled(@TempDir Path folder) throws Exception {
        // Each transaction counts itself in row 0, and notes in another table what all the rows then were.
        Followed followed = create(
                "CREATE TABLE $t (id int PRIMARY KEY, n int, s text); INSERT INTO $t VALUES (0, 0, '')",
                "CREATE TABLE states (n int PRIMARY KEY, digest text); INSERT INTO states VALUES (0, md5('0,0,'))");
        followed.options = TableOptions.defaults().retention(Duration.ofHours(1));
        followed.catchUp();
        Path log = folder.resolve("log");
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> write(followed, done));
        Random random = new Random(SEED);
        Deque<ServiceProcess> followers = new ArrayDeque<>();
        try (WatchedNode node = new WatchedNode(followed, folder.resolve("node"), KEYS)) {
            followers.add(ServiceProcess.follower(followed, log));
            for (int kill = 0; kill < KILLS; kill++) {
                awaitChange(node, log);
                followers.add(ServiceProcess.follower(followed, log));
                Thread.sleep(random.nextInt(1000));
                if (kill % 3 == 1) {
                    // A follower that has never connected takes a dead server for a wrong address, and ends.
                    Eventually.holds(() -> assertThat(postgres.texts(STANDBYS)).hasSize(1));
                    postgres.killAndRestart();
                    awaitChange(node, log);
                } else if (kill % 3 == 2) {
                    node.killAndRestart();
                }
                followers.remove().close();
            }
            awaitChange(node, log);
            done.set(true);
            writer.join();
            Eventually.holds(followed::assertEqualsSource);

            List<String> digests = postgres.texts("SELECT digest FROM states ORDER BY n");
            Eventually.holds(() -> assertThat(node.seen())
                    .last()
                    .extracting(CountedState::transaction)
                    .isEqualTo(digests.size() - 1));
            assertSourceHad(node.seen(), digests);
            assertSourceHad(versionsOf(followed), digests);
        } finally {
            done.set(true);
            followers.forEach(ServiceProcess::close);
        }
        // A new snapshot would hide what the stream had lost.
        assertThat(Files.readString(log))
                .doesNotContain("snapshot", "Exception")
                .contains("Connecting again");
    }

    @Test
    void aSnapshotAndATransactionLargerThanTheHeapLandWhole(@TempDir Path folder) throws Exception {
        Followed followed = create(
                "CREATE TABLE $t (id int PRIMARY KEY, n int, s text)",
                "INSERT INTO $t SELECT i, 0, repeat(md5(i::text), 32) FROM generate_series(1, 80000) i",
                "UPDATE $t SET s = " + LARGE + " WHERE id = 77");
        Path log = folder.resolve("log");
        try (ServiceProcess killedWhileCopying = ServiceProcess.follower(followed, log)) {
            Eventually.holds(() -> assertThat(followed.path).isNotEmptyDirectory());
        }
        assertThat(Files.readString(log)).doesNotContain("Copied");
        try (ServiceProcess follower = ServiceProcess.follower(followed, log)) {
            Eventually.holds(() -> assertThat(Files.readString(log)).contains("Following"));
            change(
                    followed,
                    "UPDATE $t SET n = 1; DELETE FROM $t WHERE id % 100 = 0; UPDATE $t SET id = -id WHERE id < 50",
                    "UPDATE $t SET id = 0 WHERE id = 77");
            Eventually.holds(() -> {
                try (Table table = Table.open(followed.path)) {
                    assertThat(table.history().stream().filter(version -> version.rowsAdded() > 0))
                            .as(Files.readString(log))
                            .hasSize(3);
                }
            });
        }
        followed.assertEqualsSource();
        assertThat(Files.readString(log)).doesNotContain("new snapshot");
        assertThat(slotsAndPublicationsOf(followed)).hasSize(2);
    }

    /** Waits for a transaction that is yet to be made to come all the way to the client. */
    private void awaitChange(WatchedNode node, Path log) throws SQLException {
        int made = Integer.parseInt(postgres.texts("SELECT max(n) FROM states").get(0));
        Eventually.holds(
                () -> assertThat(node.seen()).as(Files.readString(log)).anyMatch(state -> state.transaction() > made));
    }

    private static List<CountedState> versionsOf(Followed followed) {
        List<CountedState> states = new ArrayList<>();
        try (Table newest = Table.open(followed.path)) {
            for (Version version : newest.history()) {
                try (Table table = newest.atVersion(version.number())) {
                    states.add(CountedState.of(table.scan().orderBy(List.of(SortColumn.ascending("id"))).rows().stream()
                            .map(Row::values)
                            .toList()));
                }
            }
        }
        return states;
    }

    private static void assertSourceHad(List<CountedState> states, List<String> digests) {
        assertThat(states)
                .as("with the seed %d", SEED)
                .hasSizeGreaterThan(KILLS)
                .isSortedAccordingTo(Comparator.comparingInt(CountedState::transaction))
                .allSatisfy(state -> assertThat(state.digest()).isEqualTo(digests.get(state.transaction())));
    }

    private void write(Followed followed, AtomicBoolean done) {
        Random random = new Random(SEED);
        while (!done.get()) {
            try (Connection connection = postgres.connect()) {
                connection.setAutoCommit(false);
                while (!done.get()) {
                    for (int i = random.nextInt(8); i >= 0; i--) {
                        Sql.run(connection, statement(random).replace("$t", followed.table));
                    }
                    Sql.run(connection, """
                            UPDATE $t SET n = n + 1 WHERE id = 0;
                            INSERT INTO states SELECT max(n) FILTER (WHERE id = 0), %s FROM $t""".formatted(CountedState.DIGEST).replace("$t", followed.table));
                    if (random.nextInt(10) == 0) {
                        connection.rollback();
                    } else {
                        connection.commit();
                    }
                    LockSupport.parkNanos(5_000_000);
                }
            } catch (SQLException e) {
                assertThat(e.getSQLState()).as("%s", e).matches("(08|57).*");
                LockSupport.parkNanos(50_000_000);
            }
        }
    }

    private static String statement(Random random) {
        int id = 1 + random.nextInt(KEYS);
        int other = 1 + random.nextInt(KEYS);
        if (random.nextInt(1000) == 0) {
            return "TRUNCATE $t; INSERT INTO $t SELECT 0, max(n), '' FROM states";
        }
        String text = random.nextBoolean()
                ? "'" + other + "'"
                : "(SELECT string_agg(md5((i * " + other + ")::text), '') FROM generate_series(1, 100) i)";
        return switch (random.nextInt(6)) {
            case 0, 1 ->
                "INSERT INTO $t VALUES (" + id + ", 0, " + text + ") ON CONFLICT (id) DO UPDATE SET s = excluded.s";
            case 2 -> "DELETE FROM $t WHERE id = " + id;
            case 3 -> "UPDATE $t SET n = n + 1 WHERE id BETWEEN " + id + " AND " + (id + 5);
            case 4 -> "SAVEPOINT undone; DELETE FROM $t WHERE id = " + id + "; ROLLBACK TO undone";
            default ->
                "UPDATE $t SET id = " + other + " WHERE id = " + id + " AND NOT EXISTS (SELECT FROM $t WHERE id = "
                        + other + ")";
        };
    }
}
