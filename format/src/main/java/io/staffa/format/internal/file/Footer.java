package io.staffa.format.internal.file;

import io.staffa.format.Schema;
import io.staffa.format.internal.Zones;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.key.BoundaryKeys;
import io.staffa.format.internal.sort.RowOrder;
import java.util.List;
import java.util.Map;

/**
 * What opening a file reads.
 *
 * @param blockletKeys the sort key of each blocklet's first row and of its last, in turn
 */
public record Footer(
        Schema schema,
        List<Blocklet> blocklets,
        List<Column> columns,
        RowOrder sortKey,
        BoundaryKeys blockletKeys,
        List<IndexEntry> indexes,
        Map<String, String> metadata,
        boolean tableMember,
        long fingerprint) {
    /**
     * A blocklet's rows and bytes.
     *
     * @param keyBytes the length of the block of zone keys that ends it, or 0 without a sort key
     */
    public record Blocklet(long firstRow, int rows, long offset, long bytes, int keyBytes) {
        public int zones() {
            return Zones.count(rows);
        }
    }

    /**
     * Where a column's metadata lies.
     *
     * @param statistics the file's bounds, still encoded
     */
    public record Column(Extent metadata, ByteReader statistics) {}

    /** A file-wide index, which takes {@code bytes} and ends with its header. */
    public record IndexEntry(String kind, List<Integer> columns, long bytes, Extent header) {}

    Footer withSchema(Schema other) {
        return new Footer(
                other, blocklets, columns, sortKey, blockletKeys, indexes, metadata, tableMember, fingerprint);
    }

    public long rowCount() {
        return blocklets.isEmpty()
                ? 0
                : blocklets.get(blocklets.size() - 1).firstRow + blocklets.get(blocklets.size() - 1).rows;
    }

    /** Returns how many blocklets start before an offset. */
    public int blockletsBefore(long offset) {
        int low = 0;
        for (int high = blocklets.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (blocklets.get(middle).offset < offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Returns the blocklet that holds a row. */
    public int blockletOf(long row) {
        int low = 0;
        for (int high = blocklets.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (blocklets.get(middle).firstRow <= row) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
