package io.staffa.table.internal.query;

import io.staffa.reader.internal.FileReader;
import io.staffa.reader.internal.scan.BlockletSpan;
import java.util.List;

/**
 * What a filter leaves of one file.
 *
 * @param fingerprint see {@link FileReader#fingerprint}
 * @param blockletCount how many blocklets the file has
 * @param blocklets those that may hold matching rows, in order
 */
public record FilePlan(StoredFile file, long fingerprint, int blockletCount, List<BlockletSpan> blocklets) {}
