package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.sort.RowOrder;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A seeded sample of keys whose number need not be known. It takes a row from each of equal stretches,
 * which double whenever it has twice the rows that are wanted, or too many bytes.
 */
final class KeySample {
    /** The sample is drawn for so many partitions while their number is open. */
    private static final int GUESSED_PARTS = 500;

    private static final long SEED = 1;

    private final int wantedRows;
    private final int leastRows;
    private final long mostBytes;
    private final Random random = new Random(SEED);
    private Batch sample;
    private long stretch = 1;
    private long seen;
    private long next;

    /** The number of partitions is 0 if it is open. Only one that is known lets the sample pass its share of the memory. */
    KeySample(Schema keys, int parts, long memoryBudget) {
        this.wantedRows = FileCutter.samplesFor(parts > 0 ? parts : GUESSED_PARTS);
        this.leastRows = Math.max(2, parts);
        this.mostBytes = memoryBudget / 4;
        this.sample = new Batch(keys);
    }

    void add(Batch keys) {
        while (next < seen + keys.rowCount()) {
            sample.appendRange(keys, (int) (next - seen), 1);
            int size = sample.rowCount();
            if (size % 2 == 0
                    && (size >= 2 * wantedRows || (size >= 2 * leastRows && sample.sizeInBytes() > mostBytes))) {
                int[] kept = IntStream.range(0, size / 2)
                        .map(pair -> 2 * pair + random.nextInt(2))
                        .toArray();
                sample = RowOrder.pick(sample, kept, kept.length);
                stretch *= 2;
            }
            next = sample.rowCount() * stretch + random.nextLong(stretch);
        }
        seen += keys.rowCount();
    }

    Batch rows() {
        return sample;
    }
}
