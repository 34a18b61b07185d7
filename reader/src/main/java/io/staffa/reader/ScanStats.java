package io.staffa.reader;

import java.util.List;

/**
 * What a query read and skipped.
 *
 * @param blockletsRead the blocklets in which any zone was read
 * @param zonesRead the zones in which any column was decoded
 * @param skips what each index level ruled out, coarsest first; a zone counts at the first level that did
 * @param zonesFromMetadata the zones that matched whole, and were answered without decoding
 * @param notes the planner's choices, in words
 */
public record ScanStats(
        long blockletsTotal,
        long blockletsRead,
        long zonesTotal,
        long zonesRead,
        long zonesFromMetadata,
        long rowsReturned,
        List<Skip> skips,
        List<String> notes) {
    /**
     * What one level ruled out.
     *
     * @param level its name, such as {@code zone min/max}
     * @param blocklets the whole blocklets that it ruled out
     * @param zones the zones that it ruled out, those of whole blocklets included
     */
    public record Skip(String level, long blocklets, long zones) {}
}
