package io.staffa.golden;

import static io.staffa.golden.GoldenTables.FORMAT_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.reader.Plan;
import io.staffa.spec.SpecTable;
import io.staffa.table.Alteration;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.internal.log.Log;
import io.staffa.testdata.Dataset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every later release must pass this on the table of manifest format 1, as it is committed. */
class GoldenTableTest {
    private static final List<Dataset> VERSIONS = GoldenTable.versions();
    private static final int LAST = VERSIONS.size();

    @TempDir
    Path folder;

    static IntStream versions() {
        return IntStream.rangeClosed(1, LAST);
    }

    @ParameterizedTest
    @MethodSource("versions")
    void bothReadersReturnEachVersionsRows(int version) throws IOException {
        Rows.assertHolds(copyUpTo(version), version, VERSIONS.get(version - 1));
    }

    @Test
    void itHoldsAllThatAManifestHas() throws IOException {
        assertThat(new SpecTable(copyUpTo(2)).features()).contains("partitioner range", "deleted rows");
        assertThat(new SpecTable(FORMAT_1).features())
                .contains("partitioner hash", "older layout", "deleted rows", "file of Bloom filters");
    }

    @Test
    void itsGlobalIndexFindsRowsInEveryLayout() {
        try (Table table = Table.open(FORMAT_1)) {
            for (Filter filter : List.of(
                    Filter.equal("code", "code150"),
                    Filter.equal("code", "code255"),
                    Filter.greater("weight", 60),
                    Filter.and(Filter.equal("shop", "shop3"), Filter.equal("units", 10)),
                    Filter.and(Filter.equal("shop", "shop0"), Filter.equal("units", 30)))) {
                Dataset expected = VERSIONS.get(LAST - 1).filter(filter);
                assertThat(expected.rows()).isNotEmpty();
                Rows.assertSame(
                        expected,
                        Rows.of(table.scan().filter(filter).plan(Plan.INDEX)).sortBy("id"));
                assertThat(table.files(filter)).hasSizeLessThan(table.fileCount());
            }
        }
    }

    @Test
    void aCopyCanBeAppendedToAndCompacted() throws IOException {
        Path copy = copyUpTo(LAST);
        TableEditor editor = TableEditor.at(copy);
        Dataset added = Formula.rows(GoldenTable.WIDE, IntStream.range(300, 340));
        Dataset expected = VERSIONS.get(LAST - 1).concat(added);

        Rows.write(added, editor.append(added.schema()));
        Rows.assertHolds(copy, LAST + 1, expected);

        assertThat(editor.compact()).isPositive();
        editor.vacuum(Duration.ZERO);
        Rows.assertHolds(copy, LAST + 2, expected);
    }

    @Test
    void itsFirstChangeMovesItToFormat2WithItsHistory() throws IOException {
        Path copy = agedCopy();
        TableEditor editor = TableEditor.at(copy);
        editor.alter(new Alteration.Drop("weight"), new Alteration.Add("weight", DataType.INT));
        List<Formula> columns = new ArrayList<>(GoldenTable.WIDE);
        columns.remove(4);
        columns.add(Formula.column("weight INT", id -> null));
        Dataset altered = Formula.rows(
                columns, VERSIONS.get(LAST - 1).column("id").stream().mapToInt(id -> (Integer) id));
        assertThat(Rows.assertHolds(copy, LAST + 1, altered).features())
                .contains("format 2", "migrated", "checkpoint", "column added again");

        for (int version = 1; version <= LAST; version++) {
            long restored = editor.restore(version).number();
            Rows.assertHolds(copy, restored, VERSIONS.get(version - 1));
        }
        for (int version = 1; version <= LAST; version++) {
            assertThat(Rows.assertHolds(copy, version, VERSIONS.get(version - 1))
                            .features())
                    .contains("format 1");
        }

        // Version 2's files had left the table by version 3, and now only the restore needs them.
        long restored = editor.restore(2).number();
        editor.vacuum(Duration.ZERO);
        assertThat(SpecTable.versions(copy)).containsExactly(restored);
        Rows.assertHolds(copy, restored, VERSIONS.get(1));
    }

    /** Returns a copy whose commits are from 1970, and so past any retention whenever this runs. */
    private Path agedCopy() throws IOException {
        Path copy = copyUpTo(LAST);
        for (int version = 1; version <= LAST; version++) {
            LogForger.setKey(manifest(copy, version), "committed", Integer.toString(version));
        }
        return copy;
    }

    private Path copyUpTo(int version) throws IOException {
        Path copy = GoldenTables.copy(FORMAT_1, folder.resolve("table"));
        for (int later = version + 1; later <= LAST; later++) {
            Files.delete(manifest(copy, later));
        }
        return copy;
    }

    private static Path manifest(Path table, int version) {
        return table.resolve("_staffa").resolve(Log.manifestName(version));
    }
}
