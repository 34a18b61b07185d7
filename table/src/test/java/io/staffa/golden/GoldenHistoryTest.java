package io.staffa.golden;

import static io.staffa.golden.GoldenHistory.NEWEST;
import static io.staffa.golden.GoldenHistory.OLDEST;
import static io.staffa.golden.GoldenTables.FORMAT_2;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.reader.Plan;
import io.staffa.spec.SpecTable;
import io.staffa.table.Table;
import io.staffa.table.TableChange;
import io.staffa.table.TableEditor;
import io.staffa.table.Version;
import io.staffa.testdata.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every later release must pass this on the table of manifest format 2, as it is committed. */
class GoldenHistoryTest {
    @TempDir
    Path folder;

    static IntStream versions() {
        return IntStream.rangeClosed(OLDEST, NEWEST);
    }

    @ParameterizedTest
    @MethodSource("versions")
    void bothReadersReturnEachVersionsRowsAndMarks(int version) throws IOException {
        SpecTable spec = Rows.assertHolds(FORMAT_2, version, GoldenHistory.rows(version));
        assertThat(spec.marks()).isEqualTo(GoldenHistory.marks(version));
    }

    @Test
    void itHoldsAllThatTheLogHas() throws IOException {
        assertThat(SpecTable.hint(FORMAT_2)).isEqualTo(NEWEST);
        assertThat(new SpecTable(FORMAT_2, 12).features())
                .contains("removed files in a manifest", "deleted rows in a manifest");
        assertThat(new SpecTable(FORMAT_2, 13).features()).contains("restore");
        assertThat(new SpecTable(FORMAT_2).features())
                .contains("format 2", "checkpoint", "deleted rows in a checkpoint", "marks file")
                .contains("several patch files", "marks in a patch file", "added files in a patch file")
                .contains("removed files in a patch file", "deleted rows in a patch file")
                .contains("layouts in a manifest", "added files in a manifest", "marks in a manifest")
                .contains("column renamed", "column dropped", "column added again", "column widened")
                .contains("field renamed", "field dropped", "field added again", "field widened")
                .contains("column untyped", "column typed", "older sort key")
                .contains("partitioner hash", "file of Bloom filters");
    }

    @Test
    void itsHistoryTellsOfEachCommit() {
        try (Table table = Table.open(FORMAT_2)) {
            List<Version> history = table.history();
            assertThat(history).map(Version::operation).isEqualTo(GoldenHistory.OPERATIONS.subList(OLDEST - 1, NEWEST));
            for (Version version : history) {
                int number = (int) version.number();
                assertThat(version.rows())
                        .isEqualTo(GoldenHistory.rows(number).rowCount())
                        .isEqualTo(GoldenHistory.rows(number - 1).rowCount()
                                + version.rowsAdded()
                                - version.rowsDeleted());
                try (Table then = table.atTime(version.committed())) {
                    assertThat(then.snapshot().orElseThrow().version()).isEqualTo(number);
                }
            }
        }
    }

    @Test
    void itsGlobalIndexFollowsRenamedAndWidenedColumns() {
        try (Table table = Table.open(FORMAT_2)) {
            for (Filter filter : List.of(
                    Filter.equal("tag", "code12"),
                    Filter.equal("tag", "code175"),
                    Filter.equal("tag", "code195"),
                    Filter.equal("secret", -150),
                    Filter.equal("box.tint", "new"),
                    Filter.greater("note", 92),
                    Filter.and(Filter.equal("box.edge", 3), Filter.greater("units", 80)))) {
                Dataset expected = GoldenHistory.rows(NEWEST).filter(filter);
                assertThat(expected.rows()).isNotEmpty();
                Rows.assertSame(
                        expected,
                        Rows.of(table.scan().filter(filter).plan(Plan.INDEX)).sortBy("id"));
                assertThat(table.files(filter)).hasSizeLessThan(table.fileCount());
            }
        }
    }

    @Test
    void aCopyCanBeAppendedToRestoredAndCompacted() throws IOException {
        Path copy = GoldenTables.copy(FORMAT_2, folder.resolve("table"));
        TableEditor editor = TableEditor.at(copy);
        try (TableChange repeated = editor.begin()) {
            assertThat(repeated.loadId("batch 1")).isFalse();
        }
        Dataset added = Formula.rows(GoldenHistory.columns(NEWEST), IntStream.range(300, 340));
        Dataset expected = GoldenHistory.rows(NEWEST).concat(added);
        Rows.write(added, editor.append(added.schema()));
        Rows.assertHolds(copy, NEWEST + 1, expected);

        editor.restore(OLDEST);
        assertThat(Rows.assertHolds(copy, NEWEST + 2, GoldenHistory.rows(OLDEST))
                        .marks())
                .isEqualTo(GoldenHistory.marks(OLDEST));

        editor.restore(NEWEST + 1);
        assertThat(editor.compact()).isPositive();
        editor.vacuum(Duration.ZERO);
        assertThat(SpecTable.versions(copy)).hasSize(1);
        assertThat(Rows.assertHolds(copy, NEWEST + 4, expected).marks()).isEqualTo(GoldenHistory.marks(NEWEST));
    }
}
