package io.staffa.table.internal.partition;

import io.staffa.format.Batch;
import io.staffa.format.internal.sort.RowOrder;

/**
 * Cuts the order of the partition columns where a sample says.
 *
 * @param firsts the least key of each partition but the first
 */
record RangePartitioner(RowOrder order, Batch firsts) implements Partitioner {
    /** Each partition takes an even share of what is left, so a hot key costs the others nothing. */
    static RangePartitioner fit(RowOrder order, int parts, Batch sample) {
        int[] sorted = order.sort(sample);
        Batch firsts = new Batch(sample.schema());
        for (int start = 0, left = parts; left > 1; left--) {
            start += Math.max(1, (sorted.length - start) / left);
            while (start < sorted.length && order.compare(sample, sorted[start - 1], sample, sorted[start]) == 0) {
                start++;
            }
            if (start >= sorted.length) {
                break;
            }
            firsts.appendRange(sample, sorted[start], 1);
        }
        return new RangePartitioner(order, firsts);
    }

    @Override
    public int count() {
        return firsts.rowCount() + 1;
    }

    @Override
    public int partitionOf(Batch keys, int row) {
        int low = 0;
        for (int high = firsts.rowCount(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (order.compare(firsts, middle, keys, row) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
