package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.RandomData;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sizes that the random files never reach. */
class LimitsTest {
    private static final int MEBIBYTE = 1 << 20;

    @TempDir
    Path folder;

    @Test
    void aValueOverTheLimitIsRefusedAndTheWriterGoesOn() {
        Dataset small = Dataset.generate("blob BINARY", 2, i -> row((Object) new byte[i]));
        Object[] tooLong = {new byte[64 * MEBIBYTE + 1]};
        Path file = TestFiles.write(folder.resolve("file"), small, WriterOptions.defaults(), writer -> {
            writer.writeRow(small.rows().get(0).toArray());
            assertThatThrownBy(() -> writer.writeRow(tooLong))
                    .isInstanceOf(StaffaException.class)
                    .hasMessageContainingAll("blob", "64 MiB");
            writer.writeRow(small.rows().get(1).toArray());
        });
        try (StaffaReader reader = StaffaReader.open(file)) {
            TestFiles.assertAnswer(reader.scan(), small);
        }
    }

    @Test
    void wideRowsEndABlockletEarlyAtTheSameRowHoweverTheyAreWritten() {
        Dataset rows = Dataset.generate("id INT, page STRING", 70, i -> row(i * 37 % 70, "x".repeat(MEBIBYTE) + i));
        WriterOptions options = WriterOptions.defaults().sortBy("id");
        Path whole = TestFiles.write(folder.resolve("whole"), rows, options);
        Path spilled = TestFiles.write(
                folder.resolve("spilled"),
                rows,
                options.memoryBudget(32 * MEBIBYTE),
                writer -> rows.rows().forEach(row -> writer.writeRow(row.toArray())));
        assertThat(spilled).hasSameBinaryContentAs(whole);
        try (StaffaReader reader = StaffaReader.open(whole)) {
            assertThat(reader.layout().blocklets())
                    .extracting(FileLayout.Blocklet::rows)
                    .containsExactly(64, 6);
            TestFiles.assertAnswer(reader.scan(), rows.sortBy("id"));
            AggregateChecks.assertAggregates(
                    reader.scan(), List.of(Aggregate.min("page"), Aggregate.max("page")), rows);
        }
    }

    @Test
    void aThousandColumnsRoundTrip() {
        Dice dice = new Dice(1);
        Schema schema = Schema.of(IntStream.range(0, 1000)
                .mapToObj(i -> Field.of("column " + i, RandomData.type(dice)))
                .toList());
        Dataset rows = RandomData.dataset(dice, schema, 150);
        try (StaffaReader reader = TestFiles.open(
                folder, rows, WriterOptions.defaults().sortBy("auto").blockletRows(100))) {
            TestFiles.assertAnswer(reader.scan(), rows.sortBy(reader.sortKey()));
        }
    }
}
