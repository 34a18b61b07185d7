package io.staffa.table.internal.partition;

import io.staffa.format.Batch;

/** Spreads rows over numbered partitions. Rows with equal partition columns always share one. */
public interface Partitioner {
    int count();

    /** Returns the partition of a row of a batch that holds the partition columns, in their order. */
    int partitionOf(Batch keys, int row);
}
