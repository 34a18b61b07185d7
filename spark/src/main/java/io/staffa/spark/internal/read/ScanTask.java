package io.staffa.spark.internal.read;

import io.staffa.format.Filter;
import io.staffa.reader.Split;
import java.util.List;
import org.apache.spark.sql.connector.read.InputPartition;

/**
 * One task's part of a scan.
 *
 * @param runtimeFilter as {@link Filter#encode} writes it; the readers' factory is made before it is known
 * @param planned what the plan kept in the splits
 * @param skipped what the driver ruled out, for one task to report
 */
public record ScanTask(
        List<Split> splits,
        String[] preferredLocations,
        String runtimeFilter,
        ScanMetrics.Share planned,
        ScanMetrics.Share skipped)
        implements InputPartition {
    static final ScanTask NOTHING =
            new ScanTask(List.of(), new String[0], "", ScanMetrics.Share.NONE, ScanMetrics.Share.NONE);
}
