package io.staffa.benchmarks.spatial;

import java.util.Arrays;
import java.util.stream.LongStream;

/** What a join gives: ids of probes and places, in any order. */
final class Pairs {
    private final LongStream.Builder pairs = LongStream.builder();

    void add(long probe, long place) {
        pairs.add(probe << Integer.SIZE | place);
    }

    /** Returns each probe's places, ascending. Call it once, at the end. */
    int[][] byProbe(int probes) {
        long[] sorted = pairs.build().sorted().toArray();
        int[][] places = new int[probes][];
        int end = 0;
        for (int probe = 0; probe < probes; probe++) {
            int start = end;
            while (end < sorted.length && sorted[end] >>> Integer.SIZE == probe) {
                end++;
            }
            places[probe] = Arrays.stream(sorted, start, end)
                    .mapToInt(pair -> (int) pair)
                    .toArray();
        }
        return places;
    }
}
