package io.staffa.table;

import static io.staffa.table.SerialOrderTest.row;
import static io.staffa.table.SerialOrderTest.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import io.staffa.table.internal.change.ChangeSet;
import io.staffa.table.internal.log.Vacuum;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Races that take several processes, or just the wrong moment, to lose a file or keep a value. */
class NarrowRaceTest {
    private static final Schema PAIRS = Schema.parse("id BIGINT, v STRING");
    private static final String SECRET = "zQ7#kXw9@pL2";
    private static final Filter IS_SECRET = Filter.equal("v", SECRET);
    private static final String COMMIT = "publish .*manifest";

    private final SteppedStorage storage = new SteppedStorage();
    private final IdTable table = new IdTable(storage);
    private final TableEditor editor = table.editor();

    @Test
    void aVacuumKeepsWhatIsRestoredFromAVersionThatGoesAsItReads() {
        createPairs("a");
        table.append(2);
        table.delete(2);
        keepFrom(table, 2);
        keepFrom(
                before("open .*02.manifest", () -> {
                    editor.restore(2);
                    keepFrom(table, 3);
                }),
                0);
        assertThat(table.verifiedIds()).containsExactly(1L, 2L);
    }

    @Test
    void aVacuumReadsACheckpointAgainAfterARestoreThatItMissed() {
        createPairs("a", "b");
        table.append(3);
        editor.erase(Filter.equal("id", 2));
        table.delete(3);
        editor.restore(3);
        table.append(5);
        keepFrom(table, 4);
        keepFrom(before("open .*05.manifest", table::vacuum), 0);
        assertThat(table.verifiedIds()).containsExactly(1L, 3L, 5L);
    }

    @Test
    void nothingIsRestoredThatAStalledVacuumMayYetRemove() {
        createPairs("a");
        table.append(2);
        table.delete(2);
        before(
                        "delete .*staffa",
                        () -> before(
                                        "delete .*/x.*lease",
                                        () -> assertThatThrownBy(() -> editor.restore(2))
                                                .hasMessageContaining("no longer keeps"))
                                .vacuumAnHourLater())
                .vacuum();
        assertThat(table.verifiedIds()).containsExactly(1L);
    }

    @Test
    void aStalledWriterStartsNoHistoryOfItsOwnFromAStaleHint() {
        createPairs("a");
        IdTable stalled = before("create .*manifest", () -> {
            table.append(3);
            table.vacuumAnHourLater();
            table.append(7);
            table.vacuum();
            byte[] hint = hintOfVersionOne();
            try (OutputFile out = storage.create(table.log().hintFile(), Storage.IfExists.REPLACE)) {
                out.write(hint, 0, hint.length);
                out.publish();
            }
        });
        assertThatThrownBy(() -> stalled.append(2)).hasMessageContaining("stalled");
        table.assertVacuumsClean();
        assertThat(table.verifiedIds()).containsExactly(1L, 3L, 7L);
    }

    @Test
    void aRestoreCannotUndoAnErasure() {
        createPairs("a", SECRET);
        before(
                        "create .*newest",
                        () -> assertThatThrownBy(() -> editor.restore(1)).hasMessageContaining("erased rows"))
                .editor()
                .erase(IS_SECRET);
        assertErased(1L);
    }

    @Test
    void anErasureRemovesTheBoundsOfAFileThatHasGone() {
        createPairs("a", "z");
        write(editor.append(PAIRS), row(3L, SECRET));
        editor.erase(Filter.equal("id", 2));
        editor.delete(IS_SECRET);
        table.vacuum();
        assertThat(ErasureTest.filesHolding(storage, storage.locations(), SECRET))
                .singleElement()
                .asString()
                .endsWith(".checkpoint");
        editor.erase(IS_SECRET);
        assertErased(1L);
    }

    @Test
    void anErasureRemovesTheOlderFormOfARowThatComesToMatch() {
        createPairs("a", SECRET, "doomed");
        before(COMMIT, () -> write(editor.upsert(PAIRS, List.of("id")), row(2L, "doomed")))
                .editor()
                .erase(Filter.equal("v", "doomed"));
        assertErased(1L);
    }

    @Test
    void anErasureLooksPastARestore() {
        createPairs("a", SECRET);
        editor.delete(IS_SECRET);
        editor.compact();
        editor.alter(new Alteration.Rename("v", "w"));
        editor.restore(4);
        editor.erase(Filter.equal("w", SECRET));
        assertErased(1L);
    }

    @Test
    void anErasureForgetsTheRowsOfALostAttempt() {
        write(
                editor.create(Schema.parse("id BIGINT, a INT, b INT"), IdTable.SORTED),
                row(1L, 7, 0),
                row(2L, 0, 7),
                row(3L, 0, 0));
        before(COMMIT, () -> editor.alter(new Alteration.Rename("a", "x"), new Alteration.Rename("b", "a")))
                .editor()
                .erase(Filter.equal("a", 7));
        assertThat(table.verifiedIds()).containsExactly(1L, 3L);
    }

    @Test
    void aColumnThatIsDroppedDuringACompactionStaysGone() {
        createPairs(SECRET);
        write(editor.append(PAIRS), row(2L, "b"));
        before(COMMIT, () -> editor.alter(new Alteration.Drop("v"))).editor().compact();
        try (ChangeSet change = (ChangeSet) editor.begin()) {
            change.leaveUntyped(Set.of(List.of("v")));
            write(change.append(PAIRS), row(3L, null));
            change.commit();
        }
        assertThat(rows()).containsExactly("{id=1, v=null}", "{id=2, v=null}", "{id=3, v=null}");
    }

    @Test
    void aPartialUpsertKeepsAColumnThatARestoreBringsBack() {
        write(
                editor.create(Schema.parse("id BIGINT, n INT, m INT, v STRING"), IdTable.SORTED),
                row(1L, 0, 0, "kept"),
                row(2L, 0, 0, "kept"));
        editor.alter(new Alteration.Drop("v"));
        write(
                before(COMMIT, () -> editor.restore(1))
                        .editor()
                        .upsert(Schema.parse("id BIGINT, n INT"), List.of("id")),
                row(1L, 5));
        assertThat(rows()).contains("{id=1, n=5, m=0, v=kept}");
    }

    @Test
    void aSkippedLoadIsNotRecordedAfterItsUndoing() {
        createPairs("a");
        try (TableChange change = editor.begin()) {
            change.loadId("x");
            change.commit();
        }
        try (TableChange change = editor.begin()) {
            assertThat(change.loadId("x")).isFalse();
            editor.restore(1);
            assertThat(change.commit()).isEmpty();
        }
    }

    /** The ids count from 1. */
    private void createPairs(String... values) {
        write(
                editor.create(PAIRS, IdTable.SORTED),
                IntStream.range(0, values.length)
                        .mapToObj(i -> row(i + 1L, values[i]))
                        .toArray(Object[][]::new));
    }

    /** Returns the table as a process sees it that lets another run just before its first such call. */
    private IdTable before(String pause, Runnable other) {
        AtomicBoolean ran = new AtomicBoolean();
        return new IdTable(storage.through((call, effect) -> {
            if (call.matches(pause) && !ran.getAndSet(true)) {
                other.run();
            }
            effect.run();
        }));
    }

    private static void keepFrom(IdTable process, long oldest) {
        new Vacuum(process.log(), Instant.now()).run(version -> version <= oldest, Duration.ZERO);
    }

    private static byte[] hintOfVersionOne() {
        IdTable fresh = new IdTable(new SteppedStorage());
        IdTable.write(fresh.editor().create(IdTable.SCHEMA, IdTable.SORTED), 1);
        try (InputFile file = fresh.storage().open(fresh.log().hintFile())) {
            byte[] bytes = new byte[(int) file.length()];
            file.read(0, bytes, 0, bytes.length);
            return bytes;
        }
    }

    private void assertErased(Long... left) {
        assertThat(table.verifiedIds()).containsExactly(left);
        assertThat(ErasureTest.filesHolding(storage, storage.locations(), SECRET))
                .isEmpty();
    }

    private List<String> rows() {
        try (Table opened = table.open()) {
            return opened.scan().orderBy("id").rows().stream()
                    .map(Row::toString)
                    .toList();
        }
    }
}
