package io.staffa.tools.internal.inspect.page;

import io.staffa.format.ColumnVector;
import io.staffa.reader.internal.Inspector;
import java.util.List;
import java.util.stream.IntStream;

/** How many pairs of zones have bounds that overlap: nearly none in a sorted column, and all in a shuffled one. */
record Overlap(long overlapping, long pairs) {
    /** Leaves out the zones that hold only NULL. */
    static Overlap of(Inspector.ZoneBounds bounds) {
        List<Integer> byLower = ascending(bounds.lower());
        List<Integer> byUpper = ascending(bounds.upper());
        long apart = 0;
        int below = 0;
        for (int zone : byLower) {
            while (below < byUpper.size() && bounds.upper().compare(byUpper.get(below), bounds.lower(), zone) < 0) {
                below++;
            }
            apart += below;
        }
        long pairs = byLower.size() * (byLower.size() - 1L) / 2;
        return new Overlap(pairs - apart, pairs);
    }

    private static List<Integer> ascending(ColumnVector bounds) {
        return IntStream.range(0, bounds.size())
                .filter(zone -> !bounds.isNull(zone))
                .boxed()
                .sorted((a, b) -> bounds.compare(a, bounds, b))
                .toList();
    }
}
