package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrays, maps and structs, by example. */
class NestedColumnsTest {
    private static final String SCHEMA =
            "id INT, tags ARRAY<ARRAY<STRING>>, pos STRUCT<x INT, note STRING, inner STRUCT<y BIGINT NOT NULL>>, prices MAP<STRING, STRUCT<cents INT>>";

    private final Dice dice = new Dice(1);
    private final Dataset rows = Dataset.generate(
            SCHEMA,
            5000,
            i -> row(
                    i,
                    i % 7 == 0
                            ? null
                            : Dice.draw(
                                    i % 5,
                                    () -> dice.oneIn(5)
                                            ? null
                                            : Dice.draw(
                                                    dice.below(3), () -> dice.oneIn(9) ? null : "t" + dice.below(50))),
                    i % 11 == 0
                            ? null
                            : struct(
                                    "x",
                                    i % 13 == 0 ? null : i / 10,
                                    "note",
                                    "note " + dice.bits(),
                                    "inner",
                                    i % 3 == 0 ? null : Map.of("y", (long) -i)),
                    i % 4 == 0 ? null : i % 4 == 1 ? Map.of() : struct("a", null, "b" + i, struct("cents", i))));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", "tags", "id, tags, pos, prices", "pos.x, prices"})
    void nullAndEmptyStayApartAtEveryLevel(String group) {
        WriterOptions layout = WriterOptions.defaults().blockletRows(3000);
        try (StaffaReader reader = TestFiles.open(folder, rows, group.isEmpty() ? layout : layout.columnGroup(group))) {
            TestFiles.assertAnswer(reader.scan(), rows);
            TestFiles.assertSame(TestFiles.read(reader.fetch(4999, 3, 2048)), rows.fetch(4999, 3, 2048));
            for (String column : List.of("tags", "pos", "prices")) {
                TestFiles.assertAnswer(reader.scan().filter(Filter.isNull(column)), rows.filter(Filter.isNull(column)));
            }
            assertThat(reader.layout().columns())
                    .extracting(column -> column.field().name())
                    .startsWith("id", "tags", "tags[]", "tags[][]", "pos", "pos.x");
        }
    }

    @Test
    void aStructFieldIsSortedOnIndexedAndReadAlone() {
        WriterOptions layout = WriterOptions.defaults()
                .sortBy("pos.inner.y")
                .index("hash:pos.\"x\"")
                .memoryBudget(100_000);
        try (StaffaReader reader = TestFiles.open(folder, rows, layout)) {
            long opening = reader.ioStats().bytesRead();
            assertThat(reader.scan().select("pos.x").rows()).hasSize(5000);
            assertThat(reader.ioStats().bytesRead() - opening)
                    .isLessThan(reader.ioStats().bytesTotal() / 20);
            assertThat(reader.lookup(-4).row(0).value("id")).isEqualTo(4);
            assertThat(reader.scan()
                            .filter(Filter.equal("POS.X", 2))
                            .plan(Plan.INDEX)
                            .orderBy("id")
                            .rows())
                    .extracting(found -> found.value("id"))
                    .containsExactly(20, 21, 23, 24, 25, 27, 28, 29);
        }
    }

    @Test
    void aColumnWithADotAndAFieldOfThatNameAreBothReachable() {
        Dataset both = Dataset.generate("a STRUCT<b INT>, \"a.b\" INT", 1, i -> row(Map.of("b", 1), 2));
        try (StaffaReader reader = TestFiles.open(folder, both, WriterOptions.defaults())) {
            assertThat(reader.scan().select("a.b", "\"a\".\"b\"").rows().get(0).values())
                    .containsExactly(2, 1);
            assertThat(reader.scan()
                            .select("a", "a.b", "\"a\".\"b\"")
                            .rows()
                            .get(0)
                            .values())
                    .containsExactly(Map.of("b", 1), 2, 1);
        }
    }

    @Test
    void whatNeedsAnOrderRefusesANestedColumn() {
        try (StaffaReader reader = TestFiles.open(folder, rows, WriterOptions.defaults())) {
            assertThatThrownBy(() -> reader.scan().orderBy("pos").rows()).hasMessageContaining("as in pos.x");
            assertThatThrownBy(() -> reader.scan().groupBy("tags").rows()).hasMessageContaining("\"tags\" is ARRAY");
            assertThatThrownBy(() ->
                            reader.scan().aggregate(Aggregate.max("prices")).rows())
                    .hasMessageContaining("\"prices\" is MAP");
        }
    }

    private static Map<String, Object> struct(Object... namesAndValues) {
        Map<String, Object> struct = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            struct.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return struct;
    }
}
