package io.staffa.table.internal.query;

import io.staffa.table.DataFile;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One file of a table or folder, with what is needed to read it.
 *
 * @param deletedRows for a table's file, its deleted rows as a Roaring bitmap in the portable format, or no bytes if
 *     there are none; for any other file, null
 */
public record StoredFile(
        String location,
        long length,
        Map<String, @Nullable Object> partition,
        @Nullable ByteBuffer deletedRows) implements DataFile {
    /** Creates a file that is not a table's. */
    public StoredFile(String location, long length, Map<String, @Nullable Object> partition) {
        this(location, length, partition, null);
    }

    /** Returns a view of the deleted rows that is the caller's own to read through. */
    @Override
    public @Nullable ByteBuffer deletedRows() {
        return deletedRows == null ? null : deletedRows.asReadOnlyBuffer();
    }
}
