package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Columns take about the bits that their content has, by arithmetic on how they were made. */
class CompressionTest {
    private static final int ROWS = 40_000;

    private final Dice dice = new Dice(1);

    @TempDir
    Path folder;

    @Test
    void skewedNumbersTakeTheirEntropy() {
        // Each value is half as likely as the one before, which makes 2 bits.
        assertThat(bitsOfLast("a BIGINT", i -> row(1000L * Long.numberOfTrailingZeros(dice.bits()) % 977)))
                .isLessThan(2.3);
    }

    @Test
    void interleavedSeriesTakeTheirSteps() {
        double[] levels = {20, 1000, -300, 55_000, 7};
        assertThat(bitsOfLast("a DOUBLE", i -> row((levels[i % 5] += dice.below(4)) / 10)))
                .isLessThan(3);
    }

    @Test
    void aListThatComesAgainIsStoredOnce() {
        List<Integer> list = dice.some(IntStream.range(0, 3000).boxed().toList(), 3000);
        assertThat(bitsOfLast("a STRING, b INT", i -> row("x", list.get(i % 3000))))
                .isLessThan(1.8);
    }

    @Test
    void aColumnThatFollowsFromAnotherTakesAlmostNothing() {
        assertThat(bitsOfLast("city INT, state STRING", i -> {
                    int city = dice.below(500);
                    return row(city, "state " + (dice.oneIn(200) ? dice.below(64) : city * 37 % 64));
                }))
                .isLessThan(0.6);
    }

    @Test
    void idsThatComeRoundGetADictionary() {
        List<String> sensors = Dice.draw(7000, () -> new UUID(dice.bits(), dice.bits()).toString());
        assertThat(bitsOfLast("a STRING", i -> row(sensors.get(i % 7000)))).isLessThan(128.0 * 7000 / ROWS + 4);
    }

    @Test
    void doublesThatWereFloatsTakeTheirDigits() {
        assertThat(bitsOfLast("a DOUBLE", i -> row((double) (dice.between(-60_000, 60_000) / 100f))))
                .isLessThan(17.5);
    }

    @Test
    void idsInHexTakeTheirDigits() {
        assertThat(bitsOfLast(
                        "a STRING", i -> row(dice.oneIn(100) ? "" : new UUID(dice.bits(), dice.bits()).toString())))
                .isLessThan(132);
    }

    @Test
    void aSmallColumnOfALargeTableStaysPacked() {
        Dataset rows = Dataset.generate(
                "a BIGINT, b INT", ROWS, i -> row(dice.bits(), dice.oneIn(3) ? dice.below(8) : dice.below(2)));
        try (StaffaReader reader = TestFiles.open(folder, rows, WriterOptions.defaults())) {
            assertThat(reader.layout().columns().get(1).encodings().keySet()).noneMatch(name -> name.contains("coded"));
        }
    }

    @Test
    void textGetsADictionaryAfterABlockletOfNulls() {
        Dataset rows = Dataset.generate("a STRING", 3 * 4096, i -> row(i < 4096 ? null : "kind " + dice.below(5)));
        try (StaffaReader reader =
                TestFiles.open(folder, rows, WriterOptions.defaults().blockletRows(4096))) {
            assertThat(reader.layout().columns().get(0).encodings().keySet())
                    .allMatch(name -> name.equals("null") || name.startsWith("dictionary"));
        }
    }

    private double bitsOfLast(String schema, IntFunction<List<Object>> row) {
        Dataset rows = Dataset.generate(schema, ROWS, row);
        try (StaffaReader reader = TestFiles.open(folder, rows, WriterOptions.defaults())) {
            TestFiles.assertAnswer(reader.scan(), rows);
            return 8.0 * reader.layout().columns().get(rows.schema().size() - 1).bytes() / ROWS;
        }
    }
}
