package io.staffa.tools.internal.inspect.page;

import java.util.List;
import java.util.stream.IntStream;

/** Shares out zones or blocklets among a bounded number of bars. */
final class Bins {
    /** A bar is then still wider than a pixel. */
    static final int MOST_FOR_ZONES = 512;

    /** The items from {@code first} and before {@code end}, and where they lie across a plot, from 0 to 1. */
    record Bin(int first, int end, double left, double right) {
        IntStream items() {
            return IntStream.range(first, end);
        }
    }

    private Bins() {}

    static List<Bin> of(int items, int mostBins) {
        int bins = Math.min(items, mostBins);
        return IntStream.range(0, bins)
                .mapToObj(bin -> {
                    int first = (int) ((long) items * bin / bins);
                    int end = (int) (items * (bin + 1L) / bins);
                    return new Bin(first, end, (double) first / items, (double) end / items);
                })
                .toList();
    }
}
