package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.reader.Result;
import io.staffa.writer.StaffaWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What tables promise, an example at a time. */
class TableExamplesTest {
    private static final Schema PAIRS = Schema.parse("id INT NOT NULL, other INT");

    private final SteppedStorage storage = new SteppedStorage();
    private final IdTable table = new IdTable(storage);
    private final TableEditor editor = table.editor();

    @Test
    void refusedChangesChangeNothing() {
        write(editor.create(PAIRS, IdTable.SORTED), 10, row -> List.of(row, row));
        Set<String> before = storage.locations();
        for (String schema : List.of("id STRING", "other INT", "id INT, other DATE")) {
            assertThatThrownBy(() -> editor.append(Schema.parse(schema)))
                    .isInstanceOf(StaffaException.class)
                    .hasMessageContaining("Column");
        }
        assertThatThrownBy(() ->
                        write(editor.append(Schema.parse("id BIGINT, more INT")), 1, row -> Arrays.asList(null, row)))
                .hasMessageContaining("NULL");
        assertThatThrownBy(() -> write(editor.upsert(PAIRS, List.of("id")), 3, row -> List.of(row % 2, row)))
                .hasMessageContaining("Several new rows have the key");
        assertThatThrownBy(() -> editor.upsert(Schema.parse("id INT, code INT"), List.of("code")))
                .hasMessageContaining("\"code\" is no column");
        assertThatThrownBy(() -> editor.create(PAIRS, IdTable.SORTED)).hasMessageContaining("already exists");
        assertThat(storage.locations()).isEqualTo(before);
    }

    @Test
    void aReaderKeepsItsSnapshot() {
        IdTable sample = new IdTable(IdTable.sample());
        try (Table reader = sample.open()) {
            sample.delete(1);
            IdTable.write(sample.editor().replace(IdTable.SCHEMA, IdTable.SORTED), 9);
            sample.editor().vacuum(Duration.ofHours(1));
            assertThat(IdTable.idsOf(reader)).containsExactly(1L, 3L, 2L);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hash(id)", "range(id)"})
    void aHotKeyLeavesTheOthersSpreadOut(String partitioner) {
        write(
                editor.create(PAIRS, IdTable.SORTED.partitionBy(partitioner).files(8)),
                10_000,
                row -> List.of(row % 10 == 0 ? row : 5001, row));
        assertThat(table.verifiedIds()).hasSize(10_000);
        try (Table reader = table.open()) {
            assertThat(reader.fileCount()).isBetween(8, 16);
            assertThat(reader.lookup(5001).rowCount()).isEqualTo(9000);
            assertThat(reader.files(Filter.in("id", 9000))).hasSize(1);
        }
    }

    @Test
    void boundsPrune() {
        assertOneFileOfEight(IdTable.SORTED, row -> List.of(row, -row), Filter.in("other", -400));
    }

    @Test
    void keyRangesPrune() {
        // Every file's bounds on the second column admit 70, and two files' on the first admit 1.
        assertOneFileOfEight(
                TableOptions.defaults().layout(IdTable.ONE_THREAD.sortBy("id, other")),
                row -> List.of((row + 50) / 100, (row + 50) % 100),
                Filter.and(Filter.in("id", 1), Filter.in("other", 70)));
    }

    @Test
    void bucketsPrune() {
        assertOneFileOfEight(IdTable.SORTED.partitionBy("hash(id)"), row -> List.of(row, row), Filter.in("id", 400));
    }

    @Test
    void bloomFiltersPrune() {
        assertOneFileOfEight(
                TableOptions.defaults().layout(IdTable.ONE_THREAD.sortBy("id").index("bloom:other")),
                row -> List.of(row, row * 37 % 800),
                Filter.in("other", 400));
    }

    @Test
    void compactionRestoresTheOrderAndLeavesGoodFilesAlone() {
        Random random = new Random(1);
        write(editor.create(PAIRS, IdTable.SORTED.fileBytes(10_000)), 10_000, row -> List.of(row, random.nextInt()));
        List<DataFile> before = files();
        assertThat(before).hasSizeGreaterThan(3);
        assertThat(editor.compact()).isZero();
        write(editor.append(PAIRS), 10, row -> List.of(row + 5, row));
        table.delete(9999);
        assertThat(editor.compact()).isEqualTo(3);
        assertThat(files()).containsAll(before.subList(1, before.size() - 1));
        try (Table reader = table.open()) {
            assertThat(IdTable.idsOf(reader)).hasSize(10_009).isSorted();
        }
        assertThat(editor.compact()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "id, range(id)",
        "other, range(id)",
        "other, hash(id)",
        "'id, other', range(id)",
        "id, 'range(id, other)'",
        "other, 'range(id, other)'"
    })
    void aSecondCompactionDoesNothingDespiteHotKeys(String sortKey, String partitioner) {
        for (int seed = 0; seed < 3; seed++) {
            Random random = new Random(seed);
            int hotKeys = 1 + 2 * seed;
            LongFunction<List<?>> rows = row -> List.of(
                    random.nextInt(4) == 0 ? random.nextInt(1000) : 50 * (1 + random.nextInt(hotKeys)),
                    random.nextInt());
            TableOptions options = TableOptions.defaults()
                    .layout(IdTable.ONE_THREAD.sortBy(sortKey))
                    .partitionBy(partitioner)
                    .fileBytes(4000);
            write(editor.replace(PAIRS, options), 4000, rows);
            write(editor.append(PAIRS), 2000, rows);
            assertThat(editor.compact()).isPositive();
            assertThat(editor.compact()).as("seed %s", seed).isZero();
            assertThat(table.verifiedIds()).hasSize(6000);
        }
    }

    private List<DataFile> files() {
        try (Table reader = table.open()) {
            return reader.files();
        }
    }

    private void assertOneFileOfEight(TableOptions options, LongFunction<List<?>> rows, Filter filter) {
        write(editor.create(PAIRS, options.files(8)), 800, rows);
        assertThat(files()).hasSize(8);
        for (String wider : List.of("INT", "BIGINT", "DECIMAL(25,2)")) {
            write(editor.append(Schema.parse("id " + wider + ", other " + wider)), 0, rows);
            List<String> calls = new ArrayList<>();
            try (Table reader = Table.open(
                    storage.through((call, effect) -> {
                        calls.add(call);
                        effect.run();
                    }),
                    table.root())) {
                assertThat(reader.schema().field("other").type())
                        .hasToString(Schema.parse("a " + wider).field(0).type().toString());
                assertThat(reader.files(filter)).as(wider).hasSize(1);
                assertThat(calls).noneMatch(call -> call.endsWith(".staffa"));
                try (Result found = reader.scan().filter(filter).execute()) {
                    assertThat(found.toBatch().rowCount()).isEqualTo(1);
                }
                assertThat(reader.filesOpened()).isEqualTo(1);
            }
        }
    }

    private static void write(StaffaWriter writer, int count, LongFunction<List<?>> rows) {
        try (writer) {
            LongStream.range(0, count)
                    .forEach(row -> writer.writeRow(rows.apply(row).toArray()));
            writer.commit();
        }
    }

    @Test
    void anUpsertKeepsTheColumnsAndFieldsThatItLacks() {
        Schema all = Schema.parse("id INT, name STRING NOT NULL, s STRUCT<a INT, b INT>");
        List<String> names = List.of("one", "two", "twin", "three");
        write(
                editor.create(all, TableOptions.defaults().layout(IdTable.ONE_THREAD.sortBy("name"))),
                4,
                row -> List.of(row < 2 ? row + 1 : row, names.get((int) row), List.of(row, -row)));
        Schema some = Schema.parse("s STRUCT<a INT>, id BIGINT");
        write(editor.upsert(some, List.of("id")), 2, row -> Arrays.asList(row == 0 ? List.of(9) : null, row + 2));
        assertThatThrownBy(() -> write(editor.upsert(some, List.of("id")), 1, row -> Arrays.asList(null, 7)))
                .hasMessageContainingAll("id=7", "NOT NULL column \"name\"");
        try (Table reader = table.open()) {
            reader.verify(rows -> {});
            assertThat(reader.scan().orderBy("id, name").rows())
                    .map(Row::toString)
                    .containsExactly(
                            "{id=1, name=one, s={a=0, b=0}}",
                            "{id=2, name=twin, s={a=9, b=-2}}",
                            "{id=2, name=two, s={a=9, b=-1}}",
                            "{id=3, name=three, s=null}");
        }
    }
}
