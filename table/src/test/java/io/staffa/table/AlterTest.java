package io.staffa.table;

import static io.staffa.table.SerialOrderTest.row;
import static io.staffa.table.SerialOrderTest.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.IndexSpec;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Plan;
import io.staffa.reader.Scan;
import io.staffa.reader.Split;
import io.staffa.reader.SplitReader;
import io.staffa.table.internal.change.ChangeSet;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Values follow their columns through every alteration, at every depth. */
class AlterTest {
    private static final Schema SCHEMA =
            Schema.parse("id INT, box STRUCT<w INT, h INT>, items ARRAY<STRUCT<sku STRING, n INT>>");

    @TempDir
    Path folder;

    private TableEditor editor;

    @BeforeEach
    void create() {
        editor = TableEditor.at(folder);
        write(
                editor.create(
                        SCHEMA,
                        TableOptions.defaults()
                                .layout(WriterOptions.defaults()
                                        .sortBy("box.w")
                                        .index("hash:box.h")
                                        .columnGroup("id,box"))),
                row(1, Map.of("w", 10, "h", 20), List.of(Map.of("sku", "a", "n", 1))),
                row(2, null, List.of()));
    }

    @Test
    void structFieldsAreRenamedDroppedAddedAndWidened() {
        editor.alter(
                new Alteration.Rename("box.w", "t"),
                new Alteration.Rename("box.h", "box.w"),
                new Alteration.Rename("box.t", "h"),
                new Alteration.Rename("box", "crate"),
                new Alteration.Drop("items[].sku"),
                new Alteration.Add("items.sku", DataType.INT),
                new Alteration.Widen("items.n", DataType.decimal(12, 1)));

        for (int pass = 0; pass < 2; pass++) {
            try (Table table = Table.open(folder);
                    SplitReader elsewhere = SplitReader.open(Storage.local(), table.schema())) {
                table.verify(rows -> {});
                assertThat(table.sortKey()).containsExactly(SortColumn.ascending("crate.h"));
                assertThat(table.snapshot().orElseThrow().options().layout().indexes())
                        .containsExactly(IndexSpec.parse("hash:crate.w"));
                Scan found = table.scan().filter(Filter.equal("crate.w", 20)).plan(Plan.INDEX);
                assertThat(found.rows())
                        .map(Row::toString)
                        .containsExactly("{id=1, crate={h=10, w=20}, items=[{n=1.0, sku=null}]}");
                assertThat(elsewhere
                                .scan(found.splits().stream()
                                        .map(split -> Split.decode(split.encode()))
                                        .toList())
                                .limit(1)
                                .rows())
                        .isEqualTo(found.rows());
                assertThat(table.files(Filter.equal("crate.w", 10))).isEmpty();
            }
            assertThat(editor.compact()).isEqualTo(1 - pass);
        }
    }

    @Test
    void snapshotsFromBeforeAndAfterARenameShareTheirFiles() {
        try (Table before = Table.open(folder)) {
            assertThat(before.scan()
                            .aggregate(Aggregate.countDistinct("id"))
                            .rows()
                            .get(0)
                            .value(0))
                    .isEqualTo(2L);
            editor.alter(new Alteration.Drop("id"), new Alteration.Add("id", DataType.INT));
            try (Table after = before.refresh()) {
                assertThat(after.scan().select("id").rows())
                        .map(row -> row.value(0))
                        .containsExactly(null, null);
                assertThat(before.scan().select("id").rows())
                        .map(row -> row.value(0))
                        .containsExactly(1, 2);
            }
        }
    }

    @Test
    void aColumnThatNeverHadAValueTakesTheTypeOfItsFirst() {
        try (ChangeSet change = (ChangeSet) editor.begin()) {
            change.leaveUntyped(Set.of(List.of("amount"), List.of("box", "depth")));
            write(
                    change.append(Schema.parse("id INT, amount STRING, box STRUCT<depth STRING>, declared STRING")),
                    row(3, null, null, null));
            change.commit();
        }
        editor.compact();
        write(
                editor.append(Schema.parse("id INT, amount DOUBLE, box STRUCT<depth INT>")),
                row(4, 9.5, Map.of("depth", 7)),
                row(5, 100.0, null));

        try (Table table = Table.open(folder)) {
            table.verify(rows -> {});
            assertThat(table.scan()
                            .aggregate(Aggregate.max("amount"), Aggregate.count("amount"), Aggregate.max("box.depth"))
                            .rows()
                            .get(0)
                            .values())
                    .containsExactly(100.0, 2L, 7);
        }
        assertThatThrownBy(() -> editor.append(Schema.parse("id INT, declared INT")))
                .hasMessageContaining("no type holds both");
        assertThatThrownBy(() -> editor.append(Schema.parse("id INT, amount STRING")))
                .hasMessageContaining("no type holds both");
    }

    @Test
    void aFloatThatIsWidenedKeepsEveryNanAboveTheNumbers() {
        // Widening makes the second quiet, and so greater than the third.
        write(
                editor.replace(Schema.parse("x FLOAT"), TableOptions.defaults()),
                row(-1f),
                row(Float.intBitsToFloat(0x7fbfffff)),
                row(Float.NaN));
        editor.alter(new Alteration.Widen("x", DataType.DOUBLE));

        assertThat(editor.delete(Filter.greater("x", 0))).isEqualTo(2);
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                Arguments.of(new Alteration.Rename("id", "BOX"), "already"),
                Arguments.of(new Alteration.Rename("nope", "x"), "no column \"nope\""),
                Arguments.of(new Alteration.Rename("box.w", "items.w"), "another struct"),
                Arguments.of(new Alteration.Rename("id", "\"box.w\""), "both a column and a struct field"),
                Arguments.of(new Alteration.Drop("box"), "sorted or partitioned"),
                Arguments.of(new Alteration.Add("box.h", DataType.INT), "already"),
                Arguments.of(new Alteration.Add("id.x", DataType.INT), "no struct"),
                Arguments.of(new Alteration.Widen("id", DataType.SMALLINT), "does not hold"),
                Arguments.of(new Alteration.Widen("box", DataType.parse("STRUCT<w BIGINT>")), "does not hold"),
                Arguments.of(new Alteration.SortBy("items"), "ARRAY"),
                Arguments.of(new Alteration.PartitionBy("range(id)", 4), "Only a hash"),
                Arguments.of(new Alteration.Retain(Duration.ofDays(-1)), "retention"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void aRefusedAlterationUndoesThoseBeforeIt(Alteration wrong, String message) {
        assertThatThrownBy(() -> editor.alter(new Alteration.Add("more", DataType.INT), wrong))
                .isInstanceOf(StaffaException.class)
                .hasMessageContaining(message);
        try (Table table = Table.open(folder)) {
            assertThat(table.schema()).isEqualTo(SCHEMA);
        }
    }
}
