package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.InvalidFileException;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Plan;
import io.staffa.reader.Scan;
import io.staffa.reader.Split;
import io.staffa.reader.SplitReader;
import io.staffa.reader.StaffaReader;
import io.staffa.table.internal.Tables;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderTest {
    @TempDir
    Path folder;

    @Test
    void narrowerTypesWiden() {
        write("a", "n INT, d DECIMAL(4,2), x FLOAT", 7, new BigDecimal("2.50"), 0.1f);
        write("b", "X DOUBLE, N BIGINT, D INT", 0.1, 5_000_000_000L, 3);
        try (Table table = Table.open(folder)) {
            assertThat(table.schema()).isEqualTo(Schema.parse("n BIGINT, d DECIMAL(12,2), x DOUBLE"));
            assertThat(values(table.scan()
                            .aggregate(Aggregate.sum("n"), Aggregate.min("d"), Aggregate.avg("d"), Aggregate.sum("x"))))
                    .containsExactly(List.of(new BigDecimal("5000000007"), new BigDecimal("2.50"), 2.75, 0.1 + 0.1f));
            // As a DOUBLE, the FLOAT nearest to 0.1 is above it.
            assertThat(values(table.scan().select("n").filter(Filter.greater("x", 0.1))))
                    .containsExactly(List.of(7L));
            assertThat(values(table.scan().select("n").filter(Filter.in("x", 0.1))))
                    .containsExactly(List.of(5_000_000_000L));
        }
    }

    @Test
    void aFileThatItsPartitionRulesOutCostsOnlyItsFooterAndStillShapesTheAnswer() {
        FolderPropertiesTest.write(
                folder.resolve("day=1/f"),
                Dataset.generate("x DOUBLE, note BIGINT", 100_000, i -> Dataset.row(Math.sqrt(i), (long) i)),
                WriterOptions.defaults());
        write("day=2/f", "x FLOAT", 0.1f);
        try (Table table = Table.open(folder)) {
            long footers = table.ioStats().bytesRead();
            assertThat(footers).isLessThan(table.ioStats().bytesTotal() / 4);
            Scan second = table.scan().filter(Filter.equal("day", 2));
            assertThat(values(second)).containsExactly(Dataset.row((double) 0.1f, null, 2L));
            assertThat(values(second.filter(Filter.greater("x", 0.1)))).hasSize(1);
            assertThat(table.ioStats().bytesRead() - footers)
                    .isLessThanOrEqualTo(table.files().get(1).length());
        }
        try (Table alone = Table.open(folder.resolve("day=2"))) {
            assertThat(values(alone.scan().filter(Filter.greater("x", 0.1)))).isEmpty();
        }
    }

    @Test
    void partitionValuesAreUnescapedAndTypedWithoutLoss() {
        write("zip=00501/day=2001-03-01/at=2001-03-01 14%3A05%3A00/rate=0.5/city=a%2F%C3%A9+100%/f", "n INT", 1);
        try (Table table = Table.open(folder)) {
            assertThat(values(table.scan()))
                    .containsExactly(List.of(
                            1,
                            "00501",
                            LocalDate.of(2001, 3, 1),
                            LocalDateTime.of(2001, 3, 1, 14, 5),
                            0.5,
                            "a/é+100%"));
        }
    }

    @Test
    void aFileUnderTwoLocationsCountsOnceAndKeepsItsPartition() {
        write("day=1/f", "n INT", 10);
        write("day=2/f", "n INT", 20);
        List<String> locations = List.of(folder.resolve("day=1").toString(), folder.toString());
        try (Table table = Table.open(Storage.local(), locations)) {
            assertThat(values(table.scan())).containsExactly(List.of(10, 1L), List.of(20, 2L));
        }
    }

    @Test
    void hiddenNamesAreSkippedAndOtherFilesAreErrors() throws IOException {
        write("a", "n INT", 1);
        Files.writeString(folder.resolve("_SUCCESS"), "");
        Files.writeString(folder.resolve(".a.crc"), "x");
        assertThat(Tables.list(Storage.local(), List.of(folder.toString()))).hasSize(1);
        Files.writeString(folder.resolve("notes.txt"), "hello");
        assertThatThrownBy(() -> Table.open(folder))
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContaining("notes.txt");
    }

    @Test
    void typesThatDoNotWidenNameBothFiles() {
        write("first", "n INT", 1);
        write("second", "n STRING", "1");
        assertThatThrownBy(() -> Table.open(folder)).hasMessageContainingAll("first", "second", "INT", "STRING");
    }

    @Test
    void aFileReplacedAfterOpeningIsNeverMixedIn() {
        IntStream.range(0, 6).forEach(i -> write("f" + i, "n INT", i));
        try (Table table = Table.open(folder);
                SplitReader task = SplitReader.open(Storage.local(), table.schema())) {
            List<Split> splits = table.scan().splits();
            write("f5", "n INT", 6);
            assertThat(table.scan().rows()).map(row -> row.value(0)).containsExactly(0, 1, 2, 3, 4, 5);
            assertThatThrownBy(task.scan(splits)::rows).hasMessageContainingAll("f5", "replaced");
            try (Table newer = table.refresh()) {
                assertThat(newer.scan().rows()).map(row -> row.value(0)).containsExactly(0, 1, 2, 3, 4, 6);
            }
        }
    }

    @Test
    void aTaskNamesPartitionColumnsInAnyLetterCase() {
        write("Year=2020/f", "n INT", 1);
        write("Year=2021/f", "n INT", 2);
        try (Table table = Table.open(folder);
                SplitReader task = SplitReader.open(Storage.local(), Schema.parse("N INT, year BIGINT"))) {
            List<Split> splits = table.scan().splits();
            assertThat(task.scan(splits).rows()).map(row -> row.value(1)).containsExactly(2020L, 2021L);
            assertThat(task.scan(splits).filter(Filter.equal("year", 2021)).rows())
                    .map(row -> row.value(0))
                    .containsExactly(2);
        }
    }

    @Test
    void aFileCutAtEveryByteGivesEachRowOnce() throws IOException {
        Path file = folder.resolve("f");
        FolderPropertiesTest.write(
                file,
                Dataset.generate("n INT", 9, Dataset::row),
                WriterOptions.defaults().blockletRows(2).index("treemap:n"));
        try (StaffaReader reader = StaffaReader.open(file)) {
            for (long cut = 0; cut <= Files.size(file); cut++) {
                List<Object> counts = Stream.of(reader.scan(0, cut), reader.scan(cut, Long.MAX_VALUE))
                        .map(half -> half.filter(Filter.greater("n", 0))
                                .plan(Plan.INDEX)
                                .aggregate(Aggregate.count())
                                .rows()
                                .get(0)
                                .value(0))
                        .toList();
                assertThat((Long) counts.get(0) + (Long) counts.get(1)).isEqualTo(8);
            }
        }
    }

    private void write(String name, String schema, Object... row) {
        FolderPropertiesTest.write(
                folder.resolve(name),
                Dataset.generate(schema, 1, i -> Dataset.row(row)),
                WriterOptions.defaults().overwrite());
    }

    static List<List<Object>> values(Scan scan) {
        return scan.rows().stream().map(Row::values).toList();
    }
}
