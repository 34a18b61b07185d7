package io.staffa.reader;

import io.staffa.format.Schema;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.RandomData;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;

/** Random rows in the order they are written, and a random layout for them. */
record RandomFile(Dataset input, WriterOptions layout) {
    private static final int MOST_BLOCKLETS = 40;

    static RandomFile of(Dice dice) {
        return of(dice, RandomData.schema(dice));
    }

    static RandomFile nested(Dice dice) {
        return of(dice, RandomData.nestedSchema(dice));
    }

    private static RandomFile of(Dice dice, Schema schema) {
        int blockletRows = RandomLayouts.blockletRows(dice);
        int rows = RandomData.rowCount(dice, blockletRows, Math.min(MOST_BLOCKLETS * blockletRows, 4_200));
        return of(dice, RandomData.dataset(dice, schema, rows), blockletRows);
    }

    private static RandomFile of(Dice dice, Dataset data, int blockletRows) {
        WriterOptions layout = RandomLayouts.layout(dice, data.schema(), blockletRows);
        return new RandomFile(RandomLayouts.inputOrder(dice, data, layout.sortKey()), layout);
    }

    /** Returns few columns in blocklets large enough for trained text models, paged dictionaries and free indexes. */
    static RandomFile large(Dice dice) {
        Schema schema = Schema.of(dice.some(RandomData.schema(dice).fields(), 3));
        return of(dice, RandomData.dataset(dice, schema, dice.between(17_000, 45_000)), dice.between(16_384, 40_000));
    }

    /** Writes the file with random threads, memory and batch sizes. */
    Path write(Dice dice, Path file) {
        WriterOptions options = RandomLayouts.resources(dice, layout).spillFolder(file.getParent());
        TestFiles.checking(
                "writing " + input + ", " + RandomLayouts.describe(options),
                () -> TestFiles.write(file, input, options, writer -> RandomLayouts.feed(dice, input, writer)));
        return file;
    }

    @Override
    public String toString() {
        return input + ", " + RandomLayouts.describe(layout);
    }
}
