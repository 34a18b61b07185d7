package io.staffa.table.internal.join;

import java.util.Arrays;

/** For each row of a left block, the k nearest so far in a scan of the right, by their numbers in that scan. */
final class Ranking {
    static final int BYTES_PER_PAIR = Long.BYTES + Double.BYTES;

    private final Block left;
    private final int k;
    private final long[] rows;
    private final double[] distances;

    Ranking(Block left, int k) {
        this.left = left;
        this.k = k;
        this.rows = new long[left.size() * k];
        this.distances = new double[rows.length];
        Arrays.fill(rows, -1);
        Arrays.fill(distances, Double.POSITIVE_INFINITY);
    }

    /** Ranks the next block of the scan, whose rows lose ties with earlier ones. */
    void add(Block right) {
        NearestProbe probe = new NearestProbe(left, right, k);
        Matches found = new Matches();
        for (int row = 0; row < left.size(); row++) {
            found.truncate(0);
            probe.match(row, found);
            int first = row * k;
            int old = k - 1;
            // Merges from the far end, so that nothing is overwritten before it has moved.
            for (int next = found.size() - 1; next >= 0; ) {
                int to = old + next + 1;
                boolean oldIsFurther = old >= 0 && distances[first + old] > found.distance(next);
                if (to < k) {
                    rows[first + to] = oldIsFurther ? rows[first + old] : right.firstRow() + found.row(next);
                    distances[first + to] = oldIsFurther ? distances[first + old] : found.distance(next);
                }
                if (oldIsFurther) {
                    old--;
                } else {
                    next--;
                }
            }
        }
    }

    /** Returns the winners that lie in a block of a second run of the scan. */
    Matcher.Probe winnersIn(Block right) {
        return (row, matches) -> {
            for (int at = row * k; at < (row + 1) * k; at++) {
                long position = rows[at] - right.firstRow();
                if (position >= 0 && position < right.size()) {
                    matches.add((int) position, distances[at]);
                }
            }
        };
    }
}
