package io.staffa.reader.internal.filter;

import io.staffa.format.LongVector;
import io.staffa.format.internal.encoding.Masks;
import io.staffa.format.internal.encoding.packed.BitPacking;
import io.staffa.format.internal.filter.LongRanges;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A test of one chunk's longs or dictionary ids. One range is compared directly. Several go through a table over the
 * chunk's span, and only a value whose cell a range starts or ends in is searched for.
 */
final class LongTest {
    private static final int FEWEST_CELL_BITS = 14;
    private static final int MOST_CELL_BITS = 20;
    private static final int CELLS_PER_RANGE = 64;
    private static final byte PASSES = 0;
    private static final byte SEARCH = 1;
    /** Each step of a search costs about as much as making this many cells. */
    private static final int CELLS_PER_STEP = 64;

    /** Where outliers stretch the span, the table leaves out one in this many ranges at each end. */
    private static final int RANGES_PER_OUTLIER = 128;

    private static final int OUTLIER_STRETCH_BITS = 4;

    private final LongRanges ranges;
    private final int leftOut;
    private final long min;
    private final long span;
    private final int shift;
    private byte @Nullable [] table;
    private long rowsTested;

    /** Creates the test for values from {@code min} to {@code max}, between which the ranges lie. */
    LongTest(LongRanges ranges, long min, long max) {
        this.ranges = ranges;
        int ends = ranges.size() / RANGES_PER_OUTLIER;
        long middle = ends == 0 ? 0 : ranges.high(ranges.size() - 1 - ends) - ranges.low(ends);
        this.leftOut = Long.compareUnsigned(middle, (max - min) >>> OUTLIER_STRETCH_BITS) < 0 ? ends : 0;
        this.min = leftOut == 0 ? min : ranges.low(leftOut);
        this.span = leftOut == 0 ? max - min : middle;
        int cellBits = Math.max(
                FEWEST_CELL_BITS, Math.min(MOST_CELL_BITS, BitPacking.widthOf((long) ranges.size() * CELLS_PER_RANGE)));
        this.shift = Math.max(0, BitPacking.widthOf(span) - cellBits);
    }

    boolean isEmpty() {
        return ranges.size() == 0;
    }

    boolean isOneRange() {
        return ranges.size() == 1;
    }

    long low() {
        return ranges.low(0);
    }

    long high() {
        return ranges.high(0);
    }

    void reject(LongVector vector, boolean nullMatches, int[] mask) {
        int count = vector.size();
        if (!vector.mayHaveNulls()) {
            reject(vector.values(), count, mask);
            return;
        }
        int[] byValue = new int[count];
        reject(vector.values(), count, byValue);
        int byNull = nullMatches ? 0 : Masks.REJECTED;
        for (int i = 0; i < count; i++) {
            mask[i] |= vector.isNull(i) ? byNull : byValue[i];
        }
    }

    private void reject(long[] values, int count, int[] mask) {
        rowsTested += count;
        if (isOneRange()) {
            Masks.rejectOutside(values, count, low(), high(), mask);
        } else if (rowsTested * CELLS_PER_STEP * BitPacking.widthOf(ranges.size() - 1L) <= (span >>> shift)) {
            for (int i = 0; i < count; i++) {
                mask[i] |= search(values[i]);
            }
        } else {
            byte[] cells = table();
            int outside = leftOut == 0 ? Masks.REJECTED : SEARCH;
            for (int i = 0; i < count; i++) {
                // The slot of a NULL may lie outside the span.
                long cell = (values[i] - min) >>> shift;
                int verdict = cell >= 0 && cell < cells.length ? cells[(int) cell] : outside;
                mask[i] |= verdict == SEARCH ? search(values[i]) : verdict;
            }
        }
    }

    private int search(long value) {
        return ranges.contains(value) ? 0 : Masks.REJECTED;
    }

    private byte[] table() {
        if (table == null) {
            table = new byte[(int) (span >>> shift) + 1];
            Arrays.fill(table, (byte) Masks.REJECTED);
            for (int range = leftOut; range < ranges.size() - leftOut; range++) {
                int first = (int) ((ranges.low(range) - min) >>> shift);
                int last = (int) ((ranges.high(range) - min) >>> shift);
                Arrays.fill(table, first, last + 1, PASSES);
                if (shift > 0) {
                    table[first] = SEARCH;
                    table[last] = SEARCH;
                }
            }
        }
        return table;
    }
}
