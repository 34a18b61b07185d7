package io.staffa.service.internal.follow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.IndexSpec;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.service.internal.tables.PrimaryKey;
import io.staffa.table.Alteration;
import io.staffa.table.CommitConflictException;
import io.staffa.table.Table;
import io.staffa.table.TableChange;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FollowerTest extends WithPostgres {
    private static final String PASSWORD_FILE = "org.postgresql.pgpassfile";
    private static final String PLAIN =
            "CREATE TABLE $t (id int PRIMARY KEY, n int, s text); INSERT INTO $t VALUES (1, 10, 'a'), (2, 20, 'b')";
    private static final String PARTITIONED = """
            CREATE TABLE $t (id int PRIMARY KEY, n int) PARTITION BY RANGE (id);
            CREATE TABLE $t_low PARTITION OF $t FOR VALUES FROM (0) TO (10);
            CREATE TABLE $t_high (n int, id int PRIMARY KEY); ALTER TABLE $t ATTACH PARTITION $t_high FOR VALUES FROM (10) TO (20);
            INSERT INTO $t VALUES (1, 1), (2, 2), (11, 11)""";

    private Followed copied(String... transactions) throws Exception {
        Followed followed = create(transactions);
        followed.catchUp();
        return followed;
    }

    /** Requires that the stream alone brings the copy along. */
    private void stream(Followed followed, String... transactions) throws Exception {
        change(followed, transactions);
        followed.catchUp();
        followed.assertEqualsSource();
        assertThat(followed.snapshots()).hasSize(1);
    }

    @Test
    void appliesEachKindOfChangeAndRecordsItsKeyAndTime() throws Exception {
        Followed followed = copied(PLAIN);
        followed.assertEqualsSource();
        stream(
                followed,
                "INSERT INTO $t VALUES (3, NULL, NULL); UPDATE $t SET id = 4 WHERE id = 1; DELETE FROM $t WHERE id = 2",
                "BEGIN; DELETE FROM $t; ROLLBACK",
                "INSERT INTO $t VALUES (1, 0, 'again')");
        Instant before = Instant.now();
        stream(followed, "INSERT INTO $t VALUES (7, 7, 'lost'); TRUNCATE $t; INSERT INTO $t VALUES (4, 8, 'kept')");
        assertThat(Instant.parse(followed.mark("source.time"))).isBetween(before, Instant.now());
        stream(followed, "TRUNCATE $t");
        stream(followed, "VACUUM FULL $t", "INSERT INTO $t VALUES (5, 5, '')");
        stream(followed, "ALTER TABLE $t ALTER n SET DEFAULT 9", "INSERT INTO $t VALUES (6)");
        try (Table table = Table.open(followed.path)) {
            assertThat(PrimaryKey.recorded(table.snapshot().orElseThrow())).containsExactly("id");
            assertThat(table.sortKey()).containsExactly(SortColumn.ascending("id"));
            assertThat(table.snapshot().orElseThrow().options().retention()).contains(Duration.ofMinutes(1));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"DEFAULT", "FULL"})
    void keepsLargeValuesThatAnUpdateLeavesAlone(String identity) throws Exception {
        Followed followed = copied(
                "CREATE TABLE $t (a text, n int, id int, b text, PRIMARY KEY (id)); ALTER TABLE $t REPLICA IDENTITY "
                        + identity,
                "INSERT INTO $t SELECT i || " + LARGE + ", 0, i, " + LARGE + " || i FROM generate_series(1, 6) i");
        stream(
                followed,
                "UPDATE $t SET n = 1 WHERE id = 1",
                "UPDATE $t SET id = 20 WHERE id = 2",
                "UPDATE $t SET a = NULL WHERE id = 3",
                "UPDATE $t SET b = 'short' WHERE id = 4; UPDATE $t SET id = 40 WHERE id = 4; UPDATE $t SET id = 2 WHERE id = 40",
                "UPDATE $t SET id = 0 WHERE id = 5; UPDATE $t SET id = 5 WHERE id = 6; UPDATE $t SET id = 6 WHERE id = 0; UPDATE $t SET n = 2 WHERE id = 6",
                "INSERT INTO $t VALUES (" + LARGE + ", 0, 7, NULL); UPDATE $t SET id = 8 WHERE id = 7");
    }

    @Test
    void quotesNamesAndTakesALargeKeyOfSeveralColumns() throws Exception {
        Followed followed = create();
        followed.table = "\"Odd \"\"schema\".\"ta'ble?; .\"";
        stream(
                followed,
                "CREATE SCHEMA \"Odd \"\"schema\"",
                "CREATE TABLE $t (\"a.b\" int, \"Sel\"\"ect?\" text, \"é,x\" int, PRIMARY KEY (\"Sel\"\"ect?\", \"a.b\"))",
                "INSERT INTO $t VALUES (1, left(" + LARGE + ", 2500), 1), (2, 'k', 2)");
        stream(followed, "UPDATE $t SET \"é,x\" = 5", "UPDATE $t SET \"a.b\" = 3 WHERE \"a.b\" = 2");
        try (Table table = Table.open(followed.path)) {
            assertThat(PrimaryKey.recorded(table.snapshot().orElseThrow())).containsExactly("Sel\"ect?", "a.b");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ALTER TABLE $t ADD extra int DEFAULT 7                           | the columns
            ALTER TABLE $t DROP s, ADD s text                                | the columns
            ALTER TABLE $t RENAME n TO m                                     | the columns
            ALTER TABLE $t ALTER n TYPE bigint                               | the columns
            ALTER TABLE $t ALTER n TYPE int USING n + 1                      | the table rewritten
            ALTER TABLE $t DROP CONSTRAINT $t_pkey, ADD PRIMARY KEY (s)      | the key
            ALTER TABLE $t ADD x int; UPDATE $t SET n = 3 WHERE id = 1; ALTER TABLE $t DROP x | the columns
            """)
    void copiesAgainWhenColumnsChangeUnderIt(String alteration, String reason) throws Exception {
        Followed followed = copied(PLAIN);
        try (Followed.Running running = followed.start()) {
            Eventually.holds(() -> assertThat(running.follower.problem()).isEmpty());
            change(followed, alteration);
            Eventually.holds(() -> assertThat(running.metric("snapshots")).isEqualTo(1));
            change(followed, "DELETE FROM $t WHERE id = 2");
            Eventually.holds(followed::assertEqualsSource);
        }
        assertThat(followed.snapshots()).hasSize(2).last().asString().contains(reason);
    }

    @Test
    void copiesAgainWhenAnEnumsLabelIsRenamed() throws Exception {
        Followed followed = copied(
                "CREATE TYPE mood AS ENUM ('sad'); CREATE TABLE $t (id int PRIMARY KEY, m mood[]); INSERT INTO $t VALUES (1, '{sad}')");
        postgres.run("ALTER TYPE mood RENAME VALUE 'sad' TO 'glad'");
        followed.catchUp();
        assertThat(followed.rows()).containsExactly(List.of(1, List.of("glad")));
    }

    @Test
    void followsPartitionsAndCopiesAgainWhenOneIsTruncatedOrDetached() throws Exception {
        Followed followed = copied(PARTITIONED);
        stream(followed, "UPDATE $t SET id = 12 WHERE id = 1", "UPDATE $t_high SET n = 0 WHERE id = 11");
        for (String silent : List.of(
                "TRUNCATE $t_low",
                "ALTER TABLE $t DETACH PARTITION $t_high",
                "ALTER TABLE $t ATTACH PARTITION $t_high FOR VALUES FROM (10) TO (20); UPDATE $t SET n = 1; ALTER TABLE $t DETACH PARTITION $t_high")) {
            change(followed, silent);
            followed.catchUp();
            followed.assertEqualsSource();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT pg_replication_slot_advance('$s', pg_current_wal_lsn()) | has moved past
            SELECT pg_drop_replication_slot('$s')                          | is gone
            DROP PUBLICATION $s                                            | the publication
            ALTER PUBLICATION $s DROP TABLE $t; DELETE FROM $t WHERE id = 1; ALTER PUBLICATION $s ADD TABLE $t | the publication
            """)
    void copiesAgainWhenChangesAreOutOfReach(String harm, String reason) throws Exception {
        Followed followed = copied(PLAIN);
        Eventually.holds(() -> assertThat(postgres.texts("SELECT slot_name FROM pg_replication_slots WHERE active"))
                .isEmpty());
        change(followed, "UPDATE $t SET n = 0", harm.replace("$s", followed.slot()));
        followed.catchUp();
        followed.assertEqualsSource();
        assertThat(followed.snapshots()).last().asString().contains(reason);
    }

    @Test
    void keepsItsLayoutThroughASnapshotAndMendsARestoredOrAlteredCopy() throws Exception {
        Followed followed = create(PLAIN);
        followed.options =
                TableOptions.defaults().layout(WriterOptions.defaults().sortBy("s"));
        followed.catchUp();
        followed.options = TableOptions.defaults();
        stream(followed, "UPDATE $t SET n = 0");
        TableEditor.at(followed.path).restore(1);
        followed.catchUp();
        followed.assertEqualsSource();
        TableEditor.at(followed.path).alter(new Alteration.Drop("n"));
        followed.catchUp();
        followed.assertEqualsSource();
        try (Table table = Table.open(followed.path)) {
            assertThat(table.sortKey()).containsExactly(SortColumn.ascending("s"));
            assertThat(table.snapshot().orElseThrow().options().layout().indexes())
                    .containsExactly(IndexSpec.parse("hash:id"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CREATE TABLE $t (id int)                                                        | needs a primary key
            CREATE TABLE $t (id int PRIMARY KEY DEFERRABLE)                                 | not deferrable
            CREATE TABLE $t (id int PRIMARY KEY); ALTER TABLE $t REPLICA IDENTITY NOTHING   | REPLICA IDENTITY DEFAULT
            CREATE UNLOGGED TABLE $t (id int PRIMARY KEY)                                   | logs no changes
            CREATE VIEW $t AS SELECT 1                                                      | logs no changes
            CREATE TABLE $t (id int PRIMARY KEY, g int GENERATED ALWAYS AS (id * 2) STORED) | --skip-column
            CREATE TABLE $t (id int PRIMARY KEY, "ID" int)                                  | the same name
            SELECT 1                                                                        | has no table
            """)
    void refusesATableBeforePublishingIt(String definition, String message) throws Exception {
        Followed followed = create(definition);
        assertThatThrownBy(followed::catchUp)
                .isInstanceOf(StaffaException.class)
                .hasMessageContaining(message);
        assertThat(slotsAndPublicationsOf(followed)).isEmpty();
        assertThat(followed.path).doesNotExist();
    }

    @Test
    void skipsColumnsOnRequest() throws Exception {
        Followed followed = create(
                "CREATE TABLE $t (g int GENERATED ALWAYS AS (id * 2) STORED, secret text, id int PRIMARY KEY, n int)");
        followed.skipped = Set.of("g", "secret");
        followed.catchUp();
        change(followed, "INSERT INTO $t (secret, id, n) VALUES ('x', 1, 5)");
        followed.catchUp();
        assertThat(followed.rows()).containsExactly(List.of(1, 5));
        assertThat(followed.snapshots()).hasSize(1);
    }

    @Test
    void withdrawsItsPublicationWhenTheKeyIsDropped() throws Exception {
        Followed followed = copied(PLAIN);
        try (Followed.Running running = followed.start()) {
            Eventually.holds(() -> assertThat(running.follower.problem()).isEmpty());
            change(followed, "ALTER TABLE $t DROP CONSTRAINT $t_pkey");
            Eventually.holds(() -> assertThat(running.failure).isInstanceOf(UnfitKey.class));
        }
        change(followed, "UPDATE $t SET n = 0");
        assertThat(slotsAndPublicationsOf(followed)).isEmpty();
    }

    @Test
    void stopsWhenTheTableIsDroppedAndRefusesItsNamesake() throws Exception {
        Followed followed = copied(PLAIN);
        try (Followed.Running running = followed.start()) {
            Eventually.holds(() -> assertThat(running.follower.problem()).isEmpty());
            change(followed, "DROP TABLE $t");
            Eventually.holds(() -> assertThat(running.failure).hasMessageContaining("--drop"));
        }
        change(followed, PLAIN);
        assertThatThrownBy(followed::catchUp).hasMessageContaining("follows another source");
        assertThat(slotsAndPublicationsOf(followed)).hasSize(2);
        followed.drop();
        assertThat(slotsAndPublicationsOf(followed)).isEmpty();
        assertThat(followed.rows()).hasSize(2);
    }

    @Test
    void neverReplacesATableThatNoFollowerMade() throws Exception {
        Followed followed = create(PLAIN);
        try (StaffaWriter writer =
                TableEditor.at(followed.path).create(Schema.parse("id INT"), TableOptions.defaults())) {
            writer.writeRow(9);
            writer.commit();
        }
        assertThatThrownBy(followed::catchUp).hasMessageContaining("was not made by a follower");
        assertThat(followed.rows()).containsExactly(List.of(9));
    }

    @Test
    void aStaleFollowersCommitFailsEvenIfItBeganFirst() throws Exception {
        Followed followed = copied(PLAIN);
        Target target = new Target(followed.settings(true));
        Bookmark stale = target.state().orElseThrow().bookmark();
        try (TableChange change = target.editor().begin()) {
            stale.requireIn(change);
            change.delete(Filter.all());
            stream(followed, "UPDATE $t SET n = 0");
            assertThatThrownBy(change::commit).isInstanceOf(CommitConflictException.class);
        }
        try (PendingChanges changes =
                new PendingChanges(target, target.state().orElseThrow().schema(), List.of("id"))) {
            changes.put(new Object[] {1, 5, "stale"}, 1);
            assertThatThrownBy(() -> changes.commit(stale, stale, Instant.now()))
                    .isInstanceOf(CommitConflictException.class);
        }
        followed.assertEqualsSource();
    }

    @Test
    void aStandbyTakesOverAndAnIdleSlotKeepsMoving() throws Exception {
        Followed followed = copied(PLAIN);
        Followed.Running first = followed.start();
        Eventually.holds(() -> assertThat(first.follower.problem()).isEmpty());
        try (Followed.Running second = followed.start()) {
            try (first) {
                postgres.run("CREATE TABLE elsewhere AS SELECT generate_series(1, 1000)");
                String written = postgres.texts("SELECT pg_current_wal_lsn()").get(0);
                assertThatThrownBy(followed::drop).hasMessageContaining("Another follower");
                Eventually.holds(() -> assertThat(second.metric("standby")).isEqualTo(1));
                Eventually.holds(() -> assertThat(postgres.texts(
                                "SELECT slot_name FROM pg_replication_slots WHERE confirmed_flush_lsn >= '" + written
                                        + "'"))
                        .contains(followed.slot()));
                assertThat(Sql.position(followed.mark("source.position")))
                        .isGreaterThanOrEqualTo(Sql.position(written));
                Eventually.holds(() -> assertThat(first.metric("lag_seconds")).isLessThan(2));
            }
            change(followed, "UPDATE $t SET n = 0");
            Eventually.holds(followed::assertEqualsSource);
            Eventually.holds(() -> assertThat(second.metric("changes")).isEqualTo(2));
            assertThat(second.metric("standby")).isZero();
            assertThat(second.metric("connected")).isEqualTo(1);
        }
        assertThat(followed.snapshots()).hasSize(1);
    }

    @Test
    void refusesToLeaveItsSlotBehindForAnother() throws Exception {
        Followed followed = copied(PLAIN);
        followed.slotName = "other";
        assertThatThrownBy(followed::catchUp).hasMessageContainingAll(followed.slot(), "--drop");
        followed.slotName = null;
        followed.drop();
        followed.slotName = "other";
        change(followed, "UPDATE $t SET n = 0");
        followed.catchUp();
        followed.assertEqualsSource();
        assertThat(followed.slot()).isEqualTo("staffa_other");
        assertThat(slotsAndPublicationsOf(followed)).isEmpty();
    }

    @Test
    void getsPastAChangeThatTheServerCannotSendOrSaysWhyNot() throws Exception {
        Followed followed = create("CREATE DATABASE bytes ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0");
        followed.database = "bytes";
        followed.table = "t";
        String noUtf8 = "UPDATE t SET s = convert_from('\\xff', 'SQL_ASCII')";
        try (Connection source = postgres.connect("bytes")) {
            Sql.run(source, PLAIN.replace("$t", "t"));
            followed.catchUp();
            Sql.run(source, noUtf8);
            Sql.run(source, "UPDATE t SET s = 'mended'");
            try (Followed.Running running = followed.start()) {
                Eventually.holds(followed::assertEqualsSource);
                assertThat(followed.snapshots()).last().asString().contains("cannot send");
                Sql.run(source, noUtf8);
                Eventually.holds(() -> assertThat(running.failure).hasMessageContaining("invalid byte sequence"));
            }
        }
    }

    @Test
    void reconnectsAndIsUnhealthyMeanwhile() throws Exception {
        Followed followed = create(PLAIN, "CREATE USER bob SUPERUSER");
        followed.user = "bob";
        followed.catchUp();
        try (Followed.Running running = followed.start()) {
            Eventually.holds(() -> assertThat(running.follower.problem()).isEmpty());
            // A superuser is past any limit, and the others are turned away with a state that may pass.
            change(
                    followed,
                    "ALTER USER bob NOSUPERUSER REPLICATION CONNECTION LIMIT 0",
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'bob'");
            Eventually.holds(() -> assertThat(running.metric("reconnects")).isGreaterThan(1));
            change(followed, "UPDATE $t SET n = 0");
            assertThat(running.follower.problem()).get().asString().contains("Not connected");
            assertThat(running.metric("connected")).isZero();
            change(followed, "ALTER USER bob CONNECTION LIMIT -1");
            Eventually.holds(followed::assertEqualsSource);
            assertThat(running.follower.problem()).isEmpty();
        }
        assertThat(followed.snapshots()).hasSize(1);
    }

    @Test
    void aSnapshotWaitsForOpenWritersPastTheServersTimeoutsAndMissesNone() throws Exception {
        Followed followed = create(
                PLAIN,
                "CREATE USER eve SUPERUSER; ALTER USER eve SET lock_timeout = 100; ALTER USER eve SET idle_session_timeout = 300");
        followed.user = "eve";
        try (Connection writer = postgres.connect()) {
            Sql.run(writer, "BEGIN; UPDATE " + followed.table + " SET n = 0 WHERE id = 1");
            try (Followed.Running running = followed.start()) {
                Eventually.holds(() -> assertThat(followed.snapshots()).isNotEmpty());
                change(followed, "INSERT INTO $t VALUES (3, 30, 'c')", "SELECT pg_sleep(0.6)");
                assertThat(followed.path).doesNotExist();
                Sql.run(writer, "COMMIT");
                Eventually.holds(followed::assertEqualsSource);
                assertThat(running.metric("reconnects")).isZero();
            }
        }
    }

    @Test
    void aSnapshotThatWaitsShowsTheLogThatItHoldsAndCanBeStopped() throws Exception {
        Followed followed = create(PLAIN);
        try (Connection writer = postgres.connect()) {
            Sql.run(writer, "BEGIN; UPDATE " + followed.table + " SET n = 0 WHERE id = 1");
            try (Followed.Running running = followed.start()) {
                Eventually.holds(
                        () -> assertThat(slotsAndPublicationsOf(followed)).hasSize(2));
                change(followed, "CREATE TABLE $t_other AS SELECT generate_series(1, 30000)");
                Eventually.holds(() -> assertThat(running.metric("lag_bytes")).isGreaterThan(1e6));
            }
            Eventually.holds(() -> assertThat(postgres.texts("SELECT pid FROM pg_locks WHERE locktype = 'advisory'"))
                    .isEmpty());
            assertThat(slotsAndPublicationsOf(followed)).hasSize(1);
        }
    }

    @Test
    void saysThatItsSlotStaysWhenItStopsForAColumn() throws Exception {
        Followed followed = copied(PLAIN);
        try (Followed.Running running = followed.start()) {
            Eventually.holds(() -> assertThat(running.follower.problem()).isEmpty());
            change(followed, "ALTER TABLE $t ADD g int GENERATED ALWAYS AS (id * 2) STORED");
            Eventually.holds(() -> assertThat(running.failure).hasMessageContaining("--skip-column"));
        }
        assertThat(followed.log).last().asString().contains(followed.slot(), "keep its log", "--drop");
    }

    @Test
    void aSteadyFeedLeavesNoMoreFilesAsItGoesOn() throws Exception {
        Followed followed = create(PLAIN);
        followed.options = TableOptions.defaults().retention(Duration.ZERO);
        followed.catchUp();
        int commits = 20;
        try (Followed.Running running = followed.start()) {
            for (int i = 1; i <= commits; i++) {
                change(followed, "UPDATE $t SET n = n + 1");
                int changes = 2 * i;
                Eventually.holds(() -> assertThat(running.metric("changes")).isEqualTo(changes));
            }
        }
        followed.assertEqualsSource();
        try (Stream<Path> files = Files.walk(followed.path)) {
            assertThat(files.filter(Files::isRegularFile)).hasSizeLessThan(commits / 2);
        }
    }

    @Test
    void compactsOnceMuchHasChangedAndItHasCaughtUp() throws Exception {
        Followed followed = copied(PLAIN);
        stream(followed, "DELETE FROM $t WHERE id = 1");
        try (Compactor compactor = new Compactor(new Target(followed.settings(true)), followed.log::add)) {
            compactor.committed(1_000_000, true);
            compactor.committed(0, false);
            Eventually.holds(() -> assertThat(followed.log).contains("Compacted 1 files"));
        }
        stream(followed, "UPDATE $t SET n = 0");
    }

    @Test
    void theStreamOutlastsAStallBeyondTheServersTimeout() throws Exception {
        Followed followed = copied(PLAIN);
        try (Connection replication = followed.settings(true).address().connectForReplication()) {
            Slot slot = new Slot(replication, followed.slot());
            Eventually.holds(() -> assertThat(slot.tryLock()).isTrue());
            Sql.run(replication, "SET wal_sender_timeout = '1500ms'");
            try (ChangeStream stream = new ChangeStream(slot, Sql.position(followed.mark("source.position")))) {
                Thread.sleep(2500);
                change(followed, "UPDATE $t SET n = 0");
                Eventually.holds(() -> assertThat(stream.poll()).isNotNull());
            }
        }
    }

    @Test
    void logsInWithAPasswordAndRefusesToCopyOnlyTheRowsThatAPolicyShows(@TempDir Path folder) throws Exception {
        Followed followed = create(
                PLAIN,
                "CREATE USER ann REPLICATION PASSWORD 'hunter2'; GRANT CREATE ON DATABASE postgres TO ann",
                "ALTER TABLE $t OWNER TO ann, ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY");
        postgres.demandPasswordOf("ann");
        followed.user = "ann";
        followed.environment = Map.of("PGPASSWORD", "hunter3");
        assertThatThrownBy(followed::catchUp).hasMessageContaining("PGPASSWORD").hasMessageNotContaining("hunter");
        followed.environment = Map.of("PGPASSWORD", "hunter2");
        assertThatThrownBy(followed::catchUp).hasMessageContaining("row-level security");
        change(followed, "ALTER TABLE $t DISABLE ROW LEVEL SECURITY");
        followed.environment = Map.of();
        // The driver's twin of PGPASSFILE, which a test cannot set.
        System.setProperty(
                PASSWORD_FILE,
                Files.writeString(folder.resolve("pgpass"), "127.0.0.1:*:postgres:ann:hunter2\n")
                        .toString());
        try {
            followed.catchUp();
        } finally {
            System.clearProperty(PASSWORD_FILE);
        }
        followed.assertEqualsSource();
    }

    @Test
    void aUserWhoCanOnlyReadFollowsThroughAPublicationThatTheOwnerMade() throws Exception {
        Followed followed = create(PLAIN, "CREATE USER joe REPLICATION; GRANT SELECT ON $t TO joe");
        followed.user = "joe";
        followed.slotName = "granted";
        assertThatThrownBy(followed::catchUp).hasMessageContaining("must own it");
        change(followed, "CREATE PUBLICATION staffa_granted FOR TABLE $t WITH (publish = 'insert')");
        assertThatThrownBy(followed::catchUp).hasMessageContaining("must publish all");
        change(
                followed,
                "DROP PUBLICATION staffa_granted",
                "CREATE PUBLICATION staffa_granted FOR TABLE $t WITH (publish_via_partition_root = true)");
        followed.catchUp();
        stream(followed, "UPDATE $t SET n = 0");
        followed.drop();
        assertThat(followed.log).last().asString().contains("Removed the slot staffa_granted.", "DROP PUBLICATION");
        assertThat(postgres.texts("SELECT slot_name FROM pg_replication_slots")).doesNotContain("staffa_granted");
    }
}
