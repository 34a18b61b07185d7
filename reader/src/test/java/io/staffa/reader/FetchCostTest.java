package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.storage.InputFile.Range;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a fetch reads once metadata and dictionaries are cached. */
class FetchCostTest {
    private static final int ROWS = 30_000;
    private static final String ALL_COLUMNS = "id, shop, day, price, note";
    private static final WriterOptions LAYOUT = WriterOptions.defaults().blockletRows(8192);

    private final Dice dice = new Dice(1);
    private final Dataset rows = Dataset.generate(
            "id BIGINT, shop STRING, day DATE, price DOUBLE, note BINARY",
            ROWS,
            i -> row(
                    dice.bits(),
                    "shop " + dice.below(300),
                    LocalDate.ofEpochDay(dice.below(10_000)),
                    dice.oneIn(9) ? null : dice.below(100_000) / 100.0,
                    dice.bytes(dice.below(40))));

    @TempDir
    Path folder;

    @Test
    void aRowInOneGroupIsOneSmallRead() {
        Path grouped = TestFiles.write(folder.resolve("grouped"), rows, LAYOUT.columnGroup(ALL_COLUMNS));
        for (long number : new long[] {0, 12_345, ROWS - 1}) {
            assertThat(warmReads(grouped, number)).singleElement().matches(read -> read.length() <= 8192);
        }
        assertThat(warmReads(TestFiles.write(folder.resolve("plain"), rows, LAYOUT), 12_345))
                .hasSize(rows.schema().size());
    }

    @Test
    void aLookupThroughAGroupIsOneRead() {
        Path file = TestFiles.write(
                folder.resolve("grouped"), rows, LAYOUT.sortBy("id").columnGroup(ALL_COLUMNS));
        Dataset wanted = rows.sortBy("id").fetch(12_345);
        try (StaffaReader reader = StaffaReader.open(file)) {
            reader.lookup(wanted.column("id").get(0));
            long callsBefore = reader.ioStats().readCalls();
            TestFiles.assertSame(
                    TestFiles.read(reader.lookup(wanted.column("id").get(0))), wanted);
            assertThat(reader.ioStats().readCalls() - callsBefore).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "shop, note", ALL_COLUMNS})
    void aBatchReadsNoPageTwice(String group) {
        Path file = TestFiles.write(folder.resolve("file"), rows, group.isEmpty() ? LAYOUT : LAYOUT.columnGroup(group));
        for (int count : new int[] {40, 5000}) {
            List<Range> reads = warmReads(
                    file,
                    LongStream.generate(() -> dice.below(ROWS)).limit(count).toArray());
            reads.sort(Comparator.comparingLong(Range::position));
            assertThat(reads).isNotEmpty();
            for (int i = 1; i < reads.size(); i++) {
                Range before = reads.get(i - 1);
                assertThat(reads.get(i).position())
                        .as("of %d rows, the read after %s", count, before)
                        .isGreaterThanOrEqualTo(before.position() + before.length());
            }
        }
    }

    private List<Range> warmReads(Path file, long... numbers) {
        List<Range> reads = new ArrayList<>();
        try (StaffaReader reader = StaffaReader.open(new WatchedStorage(reads::add), file.toString())) {
            reader.fetch(numbers);
            // Another row in between leaves none of these pages in hand.
            reader.fetch((numbers[0] + ROWS / 2) % ROWS);
            reads.clear();
            long callsBefore = reader.ioStats().readCalls();
            TestFiles.assertSame(TestFiles.read(reader.fetch(numbers)), rows.fetch(numbers));
            assertThat(reader.ioStats().readCalls() - callsBefore).isEqualTo(reads.size());
        }
        return reads;
    }
}
