package io.staffa.table;

import io.staffa.reader.BlockletSpan;
import io.staffa.reader.StaffaReader;
import java.util.List;

/**
 * What a filter leaves of one file.
 *
 * @param fingerprint see {@link StaffaReader#fingerprint}
 * @param blockletCount how many blocklets the file has
 * @param blocklets those that may hold matching rows, in order
 */
public record FilePlan(DataFile file, long fingerprint, int blockletCount, List<BlockletSpan> blocklets) {}
