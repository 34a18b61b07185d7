package io.staffa.format.internal.filter;

import io.staffa.format.LongVector;
import io.staffa.format.internal.encoding.Masks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A test of one chunk's longs or dictionary ids: a range, a table by value, or a search among ranges. */
final class LongTest {
    private static final int LARGEST_TABLE = 1 << 16;

    private final LongRanges ranges;
    private final long min;
    private final long span;
    private byte @Nullable [] table;
    private long rowsSearched;

    /** Creates the test for values from {@code min} to {@code max}. */
    LongTest(LongRanges ranges, long min, long max) {
        this.ranges = ranges;
        this.min = min;
        this.span = max - min;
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
        long[] values = vector.values();
        int count = vector.size();
        if (vector.mayHaveNulls()) {
            for (int i = 0; i < count; i++) {
                boolean matches = vector.isNull(i) ? nullMatches : ranges.contains(values[i]);
                mask[i] |= matches ? 0 : Masks.REJECTED;
            }
        } else if (isOneRange()) {
            Masks.rejectOutside(values, count, low(), high(), mask);
        } else if (span >= 0 && span < LARGEST_TABLE && (rowsSearched += count) * Byte.SIZE > span) {
            byte[] verdicts = table();
            for (int i = 0; i < count; i++) {
                mask[i] |= verdicts[(int) (values[i] - min)];
            }
        } else {
            for (int i = 0; i < count; i++) {
                mask[i] |= ranges.contains(values[i]) ? 0 : Masks.REJECTED;
            }
        }
    }

    private byte[] table() {
        if (table == null) {
            table = new byte[(int) span + 1];
            Arrays.fill(table, (byte) Masks.REJECTED);
            for (int range = 0; range < ranges.size(); range++) {
                Arrays.fill(table, (int) (ranges.low(range) - min), (int) (ranges.high(range) - min) + 1, (byte) 0);
            }
        }
        return table;
    }
}
