package io.staffa.reader.internal.aggregate;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.internal.stats.Sums;
import java.util.Arrays;

/**
 * Adds zones of integers position by position, and totals the positions only at the end. The JIT vectorises that,
 * and not a loop that adds into one long.
 */
final class SumLanes {
    /** Few enough that the total of their lower halves fits a long. */
    private static final int MOST_ZONES = 1 << 10;

    private int zones;
    private final long[] wrapped = new long[ZONE_ROWS];
    private final long[] upperHalves = new long[ZONE_ROWS];

    /** Adds up to a zone of values. The slot of a NULL holds 0. */
    void add(long[] values, int count) {
        zones++;
        long[] lows = wrapped;
        long[] highs = upperHalves;
        for (int i = 0; i < count; i++) {
            long value = values[i];
            lows[i] += value;
            highs[i] += value >> Integer.SIZE;
        }
    }

    boolean isFull() {
        return zones == MOST_ZONES;
    }

    /** Adds what the lanes hold to a sum, and empties them. */
    void drainTo(Sums sums, int sum) {
        zones = 0;
        sums.addHalves(
                sum, Arrays.stream(wrapped).sum(), Arrays.stream(upperHalves).sum());
        Arrays.fill(wrapped, 0);
        Arrays.fill(upperHalves, 0);
    }
}
