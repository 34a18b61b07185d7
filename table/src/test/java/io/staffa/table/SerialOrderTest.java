package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.writer.StaffaWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.locationtech.jts.geom.Geometry;

/** Of any two changes that race, both land, and the table is as if one had run after the other. */
class SerialOrderTest {
    private static final Schema SCHEMA = Schema.parse("id BIGINT, a INT, b STRING");

    enum Kind {
        APPEND(editor -> write(editor.append(SCHEMA), row(2L, 1, "appended"), row(20L, 1, "appended"))),
        WIDER_APPEND(editor ->
                write(editor.append(Schema.parse("id BIGINT, a BIGINT, c DATE")), row(3L, 1L << 40, LocalDate.EPOCH))),
        UPSERT(editor -> write(
                editor.upsert(SCHEMA, List.of("id")),
                row(3L, 2, "upserted"),
                row(11L, 2, "upserted"),
                row(21L, 2, "upserted"))),
        UPSERT_A(editor -> write(
                editor.upsert(Schema.parse("id BIGINT, a INT"), List.of("id")), row(3L, 3), row(12L, 3), row(21L, 3))),
        UPSERT_B(editor ->
                write(editor.upsert(Schema.parse("id BIGINT, b STRING"), List.of("id")), row(3L, "b"), row(20L, "b"))),
        DELETE(editor -> editor.delete(Filter.or(Filter.between("id", 2, 3), Filter.between("id", 11, 20)))),
        REPLACE_WHERE(editor -> {
            try (TableChange change = editor.begin()) {
                write(change.replaceWhere(SCHEMA, Filter.between("a", 0, 1)), row(30L, 1, "replaced"));
                change.commit();
            }
        }),
        LOAD(editor -> {
            try (TableChange change = editor.begin()) {
                change.loadId("once");
                write(change.append(SCHEMA), row(40L, 4, "loaded"));
                change.commit();
            }
        }),
        ALTER(editor -> editor.alter(new Alteration.Widen("a", DataType.BIGINT), new Alteration.SortBy("a"))),
        COMPACT(TableEditor::compact),
        RESTORE(editor -> editor.restore(2));

        @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
        final Consumer<TableEditor> change;

        Kind(Consumer<TableEditor> change) {
            this.change = change;
        }
    }

    @ParameterizedTest
    @EnumSource
    void aChangeThatLosesTheRaceStillLands(Kind paused) {
        SteppedStorage start = sample();
        for (Kind other : Kind.values()) {
            Set<List<String>> serial = new HashSet<>(List.of(
                    rowsAfter(start, paused.change.andThen(other.change)),
                    rowsAfter(start, other.change.andThen(paused.change))));
            // Before it has looked at the table's rows, and once it has done all its work.
            for (String call : List.of("publish table/data/.*", "publish .*manifest")) {
                SteppedStorage storage = start.copy();
                if (race(storage, call, paused.change, other.change)) {
                    assertThat(rowsOf(storage)).as("%s, before %s", other, call).isIn(serial);
                }
            }
        }
    }

    @Test
    void aChangeThatLosesTwiceCarriesBothDeletes() {
        SteppedStorage storage = sample();
        Iterator<Long> doomed = List.of(1L, 12L).iterator();
        IdTable racing = new IdTable(storage.through((call, effect) -> {
            if (call.matches("publish .*manifest") && doomed.hasNext()) {
                new IdTable(storage).delete(doomed.next());
            }
            effect.run();
        }));
        assertThat(racing.editor().compact()).isEqualTo(4);
        assertThat(new IdTable(storage).verifiedIds()).containsExactly(2L, 3L, 3L, 10L, 11L);
    }

    @Test
    void aCompactionCarriesDeletesOfNestedAndRepeatedRows() {
        SteppedStorage storage = new SteppedStorage();
        TableEditor editor = new IdTable(storage).editor();
        Schema schema = Schema.parse("id INT, inner STRUCT<zeros ARRAY<DOUBLE>>, shape GEOMETRY");
        Geometry line = Geometries.parse("LINESTRING (0 0, 1 1)");
        BiFunction<Integer, Double, Object[]> rowOf = (id, zero) -> row(id, Map.of("zeros", List.of(zero)), line);
        write(editor.create(schema, TableOptions.defaults()), rowOf.apply(1, 0.0));
        write(editor.append(schema), rowOf.apply(1, -0.0), rowOf.apply(2, -0.0), rowOf.apply(2, -0.0));

        race(storage, "publish .*manifest", TableEditor::compact, other -> other.delete(Filter.equal("id", 2)));

        try (Table table = new IdTable(storage).open()) {
            assertThat(table.fileCount()).isOne();
            assertThat(table.scan().rows())
                    .map(found -> String.valueOf(found.value(1)))
                    .containsExactly("{zeros=[0.0]}", "{zeros=[-0.0]}");
        }
    }

    @Test
    void anAppendFollowsARenameAndADrop() {
        SteppedStorage storage = sample();
        race(
                storage,
                "publish .*manifest",
                Kind.APPEND.change,
                editor -> editor.alter(
                        new Alteration.Drop("b"),
                        new Alteration.Rename("a", "b"),
                        new Alteration.Add("a", DataType.INT)));
        assertThat(rowsOf(storage)).contains("{id=20, b=1, a=null}");
    }

    @Test
    void anUpsertCollidesWithARenameOfItsColumns() {
        SteppedStorage storage = sample();
        assertThatThrownBy(() -> race(
                        storage,
                        "publish .*manifest",
                        Kind.UPSERT_A.change,
                        editor -> editor.alter(new Alteration.Rename("a", "z"))))
                .isInstanceOf(CommitConflictException.class)
                .hasMessageContaining("renamed");
        assertThat(rowsOf(storage)).hasSize(7).allMatch(row -> row.contains("z=0"));
    }

    @Test
    void twoWideningsCollideIfTogetherTheyBreakAnIndex() {
        SteppedStorage storage = new SteppedStorage();
        Function<String, Consumer<TableEditor>> appendAs =
                type -> editor -> write(editor.append(Schema.parse("x " + type + ", y INT")), row(2, 2));
        write(
                new IdTable(storage)
                        .editor()
                        .create(
                                Schema.parse("x INT, y INT"),
                                TableOptions.defaults().layout(IdTable.ONE_THREAD.index("rtree:x,y"))),
                row(1, 1));
        appendAs.apply("BIGINT").accept(new IdTable(storage.copy()).editor());

        assertThatThrownBy(() ->
                        race(storage, "publish .*manifest", appendAs.apply("BIGINT"), appendAs.apply("DECIMAL(12,2)")))
                .isInstanceOf(CommitConflictException.class)
                .hasMessageContaining("rtree");
        new IdTable(storage).editor().compact();
        assertThat(rowsOf(storage)).containsExactly("{x=1.00, y=1}", "{x=2.00, y=2}");
    }

    @Test
    void firstUpsertsThatRaceMakeOneTable() {
        SteppedStorage storage = new SteppedStorage();
        Function<String, Consumer<TableEditor>> upsert = text -> editor -> {
            try (TableChange change = editor.begin(IdTable.SORTED)) {
                write(change.upsert(SCHEMA, List.of("id")), row(1L, 1, text), row((long) text.length(), 1, text));
                change.commit();
            }
        };
        race(storage, "publish .*manifest", upsert.apply("later"), upsert.apply("earlier"));
        assertThat(rowsOf(storage))
                .containsExactly("{id=1, a=1, b=later}", "{id=5, a=1, b=later}", "{id=7, a=1, b=earlier}");
    }

    @Test
    void threadsThatNeverPauseAllLand(@TempDir Path folder) throws Exception {
        TableEditor editor = TableEditor.at(Storage.local(), folder.toString(), IdTable.ONE_THREAD);
        write(
                editor.create(SCHEMA, IdTable.SORTED.retention(Duration.ZERO)),
                LongStream.range(0, 2000).mapToObj(id -> row(id, -1, "first")).toArray(Object[][]::new));
        int rounds = 25;
        List<IntConsumer> writers = List.of(
                round -> write(editor.append(SCHEMA), row(10_000L + round, round, "appended")),
                round -> write(
                        editor.upsert(Schema.parse("id BIGINT, a INT"), List.of("id")),
                        row(0L, round),
                        row(100L + round, round)),
                round -> write(
                        editor.upsert(Schema.parse("id BIGINT, b STRING"), List.of("id")),
                        row(0L, "b" + round),
                        row(100L + round, "b" + round)),
                round -> assertThat(editor.delete(Filter.equal("id", 1000 + round)))
                        .isOne(),
                round -> editor.compact());
        ExecutorService threads = Executors.newFixedThreadPool(writers.size());
        try {
            for (Future<?> writer : writers.stream()
                    .<Future<?>>map(writer ->
                            threads.submit(() -> IntStream.range(0, rounds).forEach(writer)))
                    .toList()) {
                writer.get();
            }
        } finally {
            threads.shutdownNow();
        }

        List<List<Object>> expected = new ArrayList<>();
        for (long id = 0; id < 2000; id++) {
            int round = id == 0 ? rounds - 1 : id >= 100 && id < 100 + rounds ? (int) id - 100 : -1;
            if (id < 1000 || id >= 1000 + rounds) {
                expected.add(List.of(id, round, round < 0 ? "first" : "b" + round));
            }
        }
        IntStream.range(0, rounds).forEach(round -> expected.add(List.of(10_000L + round, round, "appended")));
        try (Table table = Table.open(folder)) {
            table.verify(rows -> {});
            assertThat(table.scan().orderBy("id").rows()).map(Row::values).isEqualTo(expected);
            assertThat(table.unreferencedFiles()).isEmpty();
        }
    }

    /** Three appended files, so that the next is merged with them, and a row twice. */
    private static SteppedStorage sample() {
        SteppedStorage storage = new SteppedStorage();
        TableEditor editor = new IdTable(storage).editor();
        write(editor.create(SCHEMA, IdTable.SORTED), row(1L, 0, "old"), row(2L, 0, "old"), row(3L, 0, "old"));
        write(editor.append(SCHEMA), row(3L, 0, "old"), row(10L, 0, "old"));
        write(editor.append(SCHEMA), row(11L, 0, "old"));
        write(editor.append(SCHEMA), row(12L, 0, "old"));
        return storage;
    }

    /** Runs the second change before the first's first such call, and returns whether there was one. */
    private static boolean race(
            SteppedStorage storage, String pause, Consumer<TableEditor> paused, Consumer<TableEditor> meanwhile) {
        AtomicBoolean raced = new AtomicBoolean();
        paused.accept(new IdTable(storage.through((call, effect) -> {
                    if (call.matches(pause) && !raced.getAndSet(true)) {
                        meanwhile.accept(new IdTable(storage).editor());
                    }
                    effect.run();
                }))
                .editor());
        return raced.get();
    }

    private static List<String> rowsAfter(SteppedStorage start, Consumer<TableEditor> changes) {
        SteppedStorage storage = start.copy();
        changes.accept(new IdTable(storage).editor());
        return rowsOf(storage);
    }

    private static List<String> rowsOf(SteppedStorage storage) {
        try (Table table = new IdTable(storage).open()) {
            table.verify(rows -> {});
            assertThat(table.unreferencedFiles()).isEmpty();
            return table.scan().threads(1).rows().stream()
                    .map(Row::toString)
                    .sorted()
                    .toList();
        }
    }

    static Object[] row(Object... values) {
        return values;
    }

    static void write(StaffaWriter writer, Object[]... rows) {
        try (writer) {
            Arrays.stream(rows).forEach(writer::writeRow);
            writer.commit();
        }
    }
}
