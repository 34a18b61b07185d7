package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.staffa.format.StaffaException;
import io.staffa.reader.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** One process pauses before each of its storage calls in turn, while others run. */
class InterleavingTest {
    private record Outcome(IdTable table, Optional<Throwable> error, String pause) {
        void assertSucceededWith(Long... ids) {
            assertThat(error).as(pause).isEmpty();
            assertIds(ids);
        }

        void assertIds(Long... ids) {
            assertThat(table.verifiedIds()).as(pause).containsExactly(ids);
        }
    }

    @Test
    void anAppendSurvivesCommitsAndVacuums() {
        interleave(table -> table.append(7), InterleavingTest::churn)
                .forEach(end -> end.assertSucceededWith(1L, 2L, 3L, 7L, 9L));
    }

    @Test
    void aCompactionSurvivesAVacuum() {
        interleave(table -> table.editor().compact(), IdTable::vacuum)
                .forEach(end -> end.assertSucceededWith(1L, 2L, 3L));
    }

    @Test
    void aVacuumSurvivesCommitsAndAnotherVacuum() {
        interleave(IdTable::vacuum, InterleavingTest::churn).forEach(end -> end.assertSucceededWith(1L, 2L, 3L, 9L));
        interleave(IdTable::vacuum, table -> {
                    table.append(9);
                    table.vacuum();
                })
                .forEach(end -> end.assertSucceededWith(1L, 2L, 3L, 9L));
    }

    @Test
    void aReaderSeesOneSnapshotWithinTheRetention() {
        interleave(table -> assertThat(table.verifiedIds()).isIn(List.of(1L, 2L, 3L), List.of(2L, 3L, 9L)), table -> {
                    table.delete(1);
                    table.append(9);
                    table.editor().compact();
                    table.editor().vacuum(Duration.ofHours(1));
                })
                .forEach(end -> end.assertSucceededWith(2L, 3L, 9L));
    }

    @Test
    void aReaderFindsAManifestWhileOldOnesAreRemoved() {
        interleave(table -> assertThat(table.verifiedIds()).startsWith(1L, 2L, 3L), table -> {
                    table.append(9);
                    table.vacuum();
                })
                .forEach(end -> end.assertSucceededWith(1L, 2L, 3L, 9L));
    }

    @Test
    void aCompactionNeverBringsDeletedRowsBack() {
        interleave(table -> table.editor().compact(), table -> table.delete(1))
                .forEach(end -> end.assertSucceededWith(2L, 3L));
        interleave(table -> table.delete(1), InterleavingTest::churn)
                .forEach(end -> end.assertSucceededWith(2L, 3L, 9L));
    }

    @Test
    void aRestoreLandsWholeOrIsRefusedWhileItsVersionExpires() {
        Consumer<IdTable> expire = table -> {
            table.editor().compact();
            table.vacuum();
        };
        List<Outcome> ends = new ArrayList<>(interleave(table -> table.editor().restore(2), expire));
        assertThat(ends).anyMatch(end -> end.error.isEmpty()).anyMatch(end -> end.error.isPresent());
        for (Outcome end : ends) {
            end.error.ifPresent(error -> assertThat(error).hasMessageContaining("no longer keeps version 2"));
            end.table.assertVacuumsClean();
            assertThat(end.table.verifiedIds())
                    .as(end.pause)
                    .isEqualTo(end.error.isEmpty() ? List.of(1L, 2L, 3L, 4L) : List.of(1L, 2L, 3L));
        }
        List<Boolean> restored = new ArrayList<>();
        ends = interleave(
                expire,
                table -> restored.add(catchThrowable(() -> table.editor().restore(2)) == null));
        assertThat(restored).contains(true, false);
        for (int pause = 0; pause < ends.size(); pause++) {
            assertThat(ends.get(pause).error).isEmpty();
            assertThat(ends.get(pause).table.verifiedIds())
                    .as(ends.get(pause).pause)
                    .hasSize(restored.get(pause) ? 4 : 3);
        }
    }

    @Test
    void aStalledWriterNeverReportsALostCommit() {
        List<Outcome> ends = interleave(table -> table.append(7), table -> {
            table.vacuumAnHourLater();
            table.append(9);
            table.vacuum();
        });
        assertThat(ends).anyMatch(end -> end.error.toString().contains("stalled"));
        for (Outcome end : ends) {
            if (end.error.isEmpty()) {
                end.assertIds(1L, 2L, 3L, 7L, 9L);
            } else if (!end.error.toString().contains("may have been made")) {
                end.assertIds(1L, 2L, 3L, 9L);
            }
            end.table.assertVacuumsClean();
            assertThat(end.table.verifiedIds()).contains(1L, 2L, 3L, 9L);
        }
    }

    @Test
    void aVacuumThatDiesTakingALeaseLetsNoOtherRemoveFilesAboutToBeCommitted() {
        SteppedStorage storage = IdTable.sample();
        IdTable table = new IdTable(storage);
        IdTable dying = new IdTable(storage.through((call, effect) -> {
            if (call.matches("create .*manifest")) {
                throw new StaffaException("The vacuum died");
            }
            effect.run();
        }));
        new IdTable(storage.through((call, effect) -> {
                    if (call.matches("create .*manifest")) {
                        assertThatThrownBy(dying::vacuumAnHourLater).hasMessageContaining("died");
                        table.vacuum();
                    }
                    effect.run();
                }))
                .append(7);
        assertThat(table.verifiedIds()).containsExactly(1L, 2L, 3L, 7L);
    }

    @Test
    void anAppendComesWhollyBeforeOrAfterAReplacement() {
        TableOptions other = TableOptions.defaults()
                .layout(IdTable.ONE_THREAD.sortBy("id DESC"))
                .partitionBy("hash(id)")
                .files(2);
        for (Outcome end : interleave(
                table -> table.append(5, 7),
                table -> IdTable.write(table.editor().replace(IdTable.SCHEMA, other), 6))) {
            assertThat(end.error).as(end.pause).isEmpty();
            List<Long> ids = end.table.verifiedIds();
            assertThat(ids).isIn(List.of(6L), List.of(5L, 6L, 7L));
            try (Table table = end.table.open();
                    Result top = table.scan().orderBy(table.sortKey()).limit(1).execute()) {
                assertThat(top.toBatch().longs(0).longAt(0)).isEqualTo(ids.get(ids.size() - 1));
                ids.forEach(id -> assertThat(table.lookup(id).rowCount()).isEqualTo(1));
            }
        }
    }

    private static void churn(IdTable table) {
        table.append(9);
        table.editor().compact();
        table.vacuum();
    }

    private static List<Outcome> interleave(Consumer<IdTable> paused, Consumer<IdTable> meanwhile) {
        SteppedStorage start = IdTable.sample();
        List<Outcome> outcomes = new ArrayList<>();
        while (true) {
            SteppedStorage storage = start.copy();
            AtomicInteger callsLeft = new AtomicInteger(outcomes.size());
            List<String> pause = new ArrayList<>();
            Throwable error = catchThrowable(() -> paused.accept(new IdTable(storage.through((call, effect) -> {
                // Others can neither see nor change what an open file reads or writes.
                if (!call.matches("(read|write) .*") && callsLeft.getAndDecrement() == 0) {
                    meanwhile.accept(new IdTable(storage));
                    pause.add("paused before " + call);
                }
                effect.run();
            }))));
            if (callsLeft.get() >= 0) {
                assertThat(outcomes).isNotEmpty();
                return outcomes;
            }
            assertThat(pause)
                    .as("the others ran, with %s", String.valueOf(error))
                    .hasSize(1);
            outcomes.add(new Outcome(new IdTable(storage), Optional.ofNullable(error), pause.get(0)));
        }
    }
}
