package io.staffa.golden;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.reader.Plan;
import io.staffa.spec.SpecTable;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.testdata.Dataset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every later version must pass this on the table as it is committed. */
class GoldenTableTest {
    private static final List<Dataset> VERSIONS = GoldenTable.versions();

    @TempDir
    Path folder;

    static IntStream versions() {
        return IntStream.rangeClosed(1, VERSIONS.size());
    }

    @ParameterizedTest
    @MethodSource("versions")
    void bothReadersReturnEachVersionsRows(int version) throws IOException {
        assertHolds(copyUpTo(version), VERSIONS.get(version - 1));
    }

    @Test
    void itHoldsAllThatAManifestHas() throws IOException {
        assertThat(new SpecTable(copyUpTo(2)).features()).contains("partitioner range", "deleted rows");
        assertThat(new SpecTable(GoldenTable.PATH).features())
                .contains("partitioner hash", "older layout", "deleted rows", "file of Bloom filters");
    }

    @Test
    void itsGlobalIndexFindsRowsInEveryLayout() {
        try (Table table = Table.open(GoldenTable.PATH)) {
            for (Filter filter : List.of(
                    Filter.equal("code", "code150"),
                    Filter.equal("code", "code255"),
                    Filter.greater("weight", 60),
                    Filter.and(Filter.equal("shop", "shop3"), Filter.equal("units", 10)),
                    Filter.and(Filter.equal("shop", "shop0"), Filter.equal("units", 30)))) {
                Dataset expected = VERSIONS.get(VERSIONS.size() - 1).filter(filter);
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
        Path copy = copyUpTo(VERSIONS.size());
        TableEditor editor = TableEditor.at(copy);
        Dataset added = Formula.rows(GoldenTable.WIDE, IntStream.range(300, 340));
        Dataset expected = VERSIONS.get(VERSIONS.size() - 1).concat(added);

        Rows.write(added, editor.append(added.schema()));
        assertHolds(copy, expected);

        assertThat(editor.compact()).isPositive();
        editor.vacuum(Duration.ZERO);
        assertHolds(copy, expected);
    }

    private static void assertHolds(Path path, Dataset expected) throws IOException {
        try (Table table = Table.open(path)) {
            table.verify(rows -> {});
            Dataset actual = Rows.of(table.scan());
            Rows.assertSame(expected, actual.sortBy("id"));
            Rows.assertSame(actual, Rows.ofSpec(actual.schema(), new SpecTable(path).rows()));
        }
    }

    private Path copyUpTo(int version) throws IOException {
        Path copy = folder.resolve("table");
        try (Stream<Path> paths = Files.walk(GoldenTable.PATH)) {
            for (Path path : paths.toList()) {
                String name = path.getFileName().toString();
                if (!name.endsWith(".manifest") || Long.parseLong(name.replace(".manifest", "")) <= version) {
                    Files.copy(path, copy.resolve(GoldenTable.PATH.relativize(path)));
                }
            }
        }
        return copy;
    }
}
