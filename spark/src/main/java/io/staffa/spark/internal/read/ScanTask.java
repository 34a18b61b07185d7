package io.staffa.spark.internal.read;

import io.staffa.format.internal.wire.FilterCodec;

import io.staffa.hadoop.internal.input.Piece;
import org.apache.spark.sql.connector.read.InputPartition;

/**
 * One task's part of a scan.
 *
 * @param pieces as {@link Piece} writes them
 * @param runtimeFilter as {@link FilterCodec} writes it; the readers' factory is made before it is known
 * @param planned what the plan kept in the pieces
 * @param skipped what the driver ruled out, for one task to report
 */
public record ScanTask(
        String pieces,
        String[] preferredLocations,
        String runtimeFilter,
        ScanMetrics.Share planned,
        ScanMetrics.Share skipped)
        implements InputPartition {
    static final ScanTask NOTHING = new ScanTask("", new String[0], "", ScanMetrics.Share.NONE, ScanMetrics.Share.NONE);
}
