package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.SortColumn;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortingTest {
    private final Dice dice = new Dice(1);
    private final Dataset rows = Dataset.generate(
            "id INT, city STRING, open BOOLEAN, weekday TINYINT",
            150_000,
            i -> row(i, "city " + dice.below(40), dice.oneIn(2), (byte) dice.below(7)));

    @TempDir
    Path folder;

    @Test
    void autoPicksTheColumnsWithFewValuesFewestFirst() {
        WriterOptions auto = WriterOptions.defaults().sortBy("auto");
        Path roomy = TestFiles.write(folder.resolve("roomy"), rows, auto);
        try (StaffaReader reader = StaffaReader.open(roomy)) {
            assertThat(reader.sortKey()).isEqualTo(SortColumn.parseList("open, weekday, city"));
        }
        assertThat(TestFiles.write(folder.resolve("tight"), rows, auto.memoryBudget(100_000)))
                .hasSameBinaryContentAs(roomy);
    }

    @Test
    void aSortPastItsBudgetSpillsAndStaysStable() throws IOException {
        Path spills = Files.createDirectory(folder.resolve("spills"));
        WriterOptions options = WriterOptions.defaults()
                .sortBy("city DESC, open")
                .memoryBudget(1)
                .spillFolder(spills);
        Path file = TestFiles.write(folder.resolve("spilled"), rows, options, writer -> {
            rows.rows().forEach(row -> writer.writeRow(row.toArray()));
            assertThat(spills).isNotEmptyDirectory();
        });
        assertThat(spills).isEmptyDirectory();
        try (StaffaReader reader = StaffaReader.open(file)) {
            TestFiles.assertAnswer(reader.scan(), rows.sortBy(options.sortKey()));
        }
    }

    @Test
    void sortedInputNeverSpills() throws IOException {
        Path spills = Files.createDirectory(folder.resolve("spills"));
        WriterOptions options =
                WriterOptions.defaults().sortBy("id").memoryBudget(100_000).spillFolder(spills);
        TestFiles.write(folder.resolve("streamed"), rows, options, writer -> {
            writer.write(rows.toBatch());
            assertThat(spills).isEmptyDirectory();
        });
    }
}
