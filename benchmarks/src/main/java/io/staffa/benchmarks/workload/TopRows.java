package io.staffa.benchmarks.workload;

import java.util.Comparator;
import java.util.TreeSet;

/** The ten rows with the greatest values. Of equal ones, the earlier rows win. */
public final class TopRows {
    public static final int COUNT = 10;

    private final TreeSet<Row> worstFirst =
            new TreeSet<>(Comparator.comparingLong(Row::value).thenComparing(Row::number, Comparator.reverseOrder()));
    private long threshold = Long.MIN_VALUE;

    private record Row(long value, long number) {}

    public void offer(long value, long rowNumber) {
        if (value >= threshold) {
            worstFirst.add(new Row(value, rowNumber));
            if (worstFirst.size() > COUNT) {
                worstFirst.pollFirst();
                threshold = worstFirst.first().value();
            }
        }
    }

    public void offerAll(TopRows other) {
        other.worstFirst.forEach(row -> offer(row.value(), row.number()));
    }

    /** Returns the rows' numbers in ascending order. */
    public long[] rowNumbers() {
        return worstFirst.stream().mapToLong(Row::number).sorted().toArray();
    }
}
