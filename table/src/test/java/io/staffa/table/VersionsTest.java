package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** History, retention, loads and marks, and what a long run of small commits leaves. */
class VersionsTest {
    private final SteppedStorage storage = IdTable.sample();
    private final IdTable ids = new IdTable(storage);
    private final TableEditor editor = ids.editor();

    @Test
    void theHistorySaysWhatEachCommitDid() {
        IdTable.write(editor.upsert(IdTable.SCHEMA, List.of("id")), 3, 5);
        editor.restore(1);
        try (Table table = ids.open()) {
            assertThat(table.history())
                    .map(version -> version.number() + " " + version.operation() + " +" + version.rowsAdded() + " -"
                            + version.rowsDeleted() + " " + version.rows())
                    .containsExactly(
                            "1 create +2 -0 2",
                            "2 append +2 -0 4",
                            "3 delete +0 -1 3",
                            "4 upsert +2 -1 4",
                            "5 restore +0 -2 2");
            Instant third = table.history().get(2).committed();
            try (Table before = table.atTime(third.minusNanos(1));
                    Table newest = before.refresh()) {
                assertThat(IdTable.idsOf(before)).containsExactly(1L, 3L, 2L, 4L);
                assertThat(IdTable.idsOf(newest)).containsExactly(1L, 3L);
            }
            assertThatThrownBy(() -> table.atTime(Instant.EPOCH))
                    .hasMessageContaining("The oldest that it keeps is version 1");
            assertThatThrownBy(() -> table.atVersion(6))
                    .hasMessageContaining("has no version 6. It has versions 1 to 5");
        }
    }

    @Test
    void commitsRemoveWhatIsPastTheRetentionButNotWhatARestoreBroughtBack() {
        editor.compact();
        editor.restore(2);
        editor.alter(new Alteration.Retain(Duration.ZERO));

        assertThat(ids.log().versions()).containsExactly(6L);
        assertThat(storage.locations())
                .filteredOn(name -> name.endsWith(".staffa"))
                .hasSize(2);
        assertThat(ids.verifiedIds()).containsExactly(1L, 2L, 3L, 4L);
        assertThatThrownBy(() -> editor.restore(5)).hasMessageContaining("no longer keeps version 5");
    }

    @Test
    void aLoadIsMadeOnceHoweverLongAgoItWas() {
        for (int load = 0; load < 400; load++) {
            assertThat(load("load " + load + "x".repeat(200), 100 + load)).isTrue();
        }
        ids.vacuum();

        assertThat(storage.locations()).anyMatch(name -> name.endsWith(".marks"));
        for (int load : new int[] {0, 200, 399}) {
            assertThat(load("load " + load + "x".repeat(200), -1)).isFalse();
        }
        assertThat(ids.verifiedIds()).hasSize(403).doesNotContain(-1L);
        try (Table table = ids.open()) {
            assertThat(table.versionOfLoad("load 0" + "x".repeat(200))).hasValue(4);
            assertThat(table.mark("position")).hasValue("499");
        }
    }

    @Test
    void aLoadCanBeMadeAgainOnceItIsUndoneButNotAfterAnOverwrite() {
        assertThat(load("day", 7)).isTrue();
        editor.restore(3);
        assertThat(load("day", 8)).isTrue();
        IdTable.write(editor.replace(IdTable.SCHEMA, IdTable.SORTED), 1);
        assertThat(load("day", 9)).isFalse();
        assertThat(ids.verifiedIds()).containsExactly(1L);
    }

    @Test
    void aChangeWithAnUnfinishedPartCommitsNothing() {
        try (TableChange change = editor.begin()) {
            change.delete(Filter.all());
            change.append(IdTable.SCHEMA).writeRow(9L);
            assertThatThrownBy(change::commit).isInstanceOf(IllegalStateException.class);
        }
        try (TableChange change = editor.begin()) {
            assertThatThrownBy(() -> IdTable.write(change.replaceWhere(IdTable.SCHEMA, Filter.less("id", 3)), 1, 5))
                    .hasMessageContaining("not true of 1 of the new rows, such as one with {id=5}");
            assertThatThrownBy(change::commit).isInstanceOf(IllegalStateException.class);
        }
        assertThat(ids.verifiedIds()).containsExactly(1L, 2L, 3L);
        assertThat(storage.locations())
                .filteredOn(name -> name.matches("table/data/.+"))
                .hasSize(2);
    }

    @Test
    void smallAppendsKeepTheirOrderInFewFilesAndNeverListTheHistory() {
        IdTable.write(editor.replace(IdTable.SCHEMA, TableOptions.defaults()), 0);
        List<String> calls = new ArrayList<>();
        IdTable watched = new IdTable(storage.through((call, effect) -> {
            calls.add(call);
            effect.run();
        }));
        Random random = new Random(1);
        List<Long> expected = new ArrayList<>(List.of(0L));
        for (int commit = 0; commit < 300; commit++) {
            long[] rows = random.longs(1 + random.nextInt(200)).toArray();
            Arrays.stream(rows).forEach(expected::add);
            watched.append(rows);
        }
        try (Table table = watched.open()) {
            assertThat(IdTable.idsOf(table)).isEqualTo(expected);
            assertThat(table.fileCount()).isLessThan(7);
            assertThat(table.snapshot().orElseThrow().version()).isEqualTo(304);
        }
        assertThat(calls).doesNotContain("list table/_staffa", "list table/data");
    }

    @Test
    void filesThatWereAskedForAreNotMerged() {
        IdTable.write(
                editor.replace(IdTable.SCHEMA, IdTable.SORTED.files(8)),
                LongStream.range(0, 80).toArray());
        List<String> planned;
        try (Table table = ids.open()) {
            planned = table.files().stream().map(DataFile::location).toList();
        }
        LongStream.range(80, 100).forEach(ids::append);
        try (Table table = ids.open()) {
            assertThat(table.files())
                    .map(DataFile::location)
                    .hasSizeLessThan(13)
                    .containsAll(planned);
        }
    }

    @Test
    void aFileThatUpsertsHaveMostlyReplacedIsWrittenAgain() {
        long[] keys = new Random(1).longs(200_000).toArray();
        IdTable.write(editor.replace(IdTable.SCHEMA, TableOptions.defaults()), keys);
        IdTable.write(editor.upsert(IdTable.SCHEMA, List.of("id")), Arrays.copyOf(keys, 150_000));
        try (Table table = ids.open()) {
            assertThat(table.size().bytes()).isLessThan(9L * keys.length);
        }
        assertThat(ids.verifiedIds())
                .isEqualTo(Arrays.stream(keys).sorted().boxed().toList());
    }

    @Test
    void verifyTellsOfALostCommitThatWroteNoFile() {
        storage.delete(ids.log().manifestFile(3));
        assertThatThrownBy(ids::verifiedIds).hasMessageContaining("3.manifest").hasMessageContaining("is missing");
        ids.vacuum();
        assertThat(ids.verifiedIds()).containsExactly(1L, 2L, 3L, 4L);
    }

    private boolean load(String id, long row) {
        try (TableChange change = editor.begin()) {
            boolean isNew = change.loadId(id);
            IdTable.write(change.append(IdTable.SCHEMA), row);
            change.mark("position", Long.toString(row));
            assertThat(change.commit().isPresent()).isEqualTo(isNew);
            return isNew;
        }
    }
}
