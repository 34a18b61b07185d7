package io.staffa.table.internal.query;

import io.staffa.format.Schema;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.reader.Scan;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.scan.BlockletSpan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file, as its catalog knows it.
 *
 * @param position its place in the catalog
 * @param rows its rows, deleted ones included
 * @param keys the sort keys of its first and last row, where they are known and in the table's own types
 */
public record Member(
        int position,
        FileRange range,
        Schema schema,
        long rows,
        long blocklets,
        long zones,
        @Nullable KeyRange keys) {
    public StoredFile file() {
        return range.file();
    }

    public long fingerprint() {
        return range.fingerprint();
    }

    public FilePlan plan(List<BlockletSpan> kept) {
        return new FilePlan(file(), fingerprint(), (int) blocklets, kept);
    }

    Scan scan(StaffaReader reader) {
        return reader.scan(range.fromByte(), range.toByte());
    }
}
