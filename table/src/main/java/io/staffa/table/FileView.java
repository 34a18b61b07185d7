package io.staffa.table;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.reader.BlockletSpan;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.table.internal.query.MappedFile;
import java.util.List;

/** One file seen through a table's schema, as a task that reads part of a table needs it. It does not own the reader. */
public interface FileView {
    /**
     * Returns the view in which partition columns have the given values, columns that the file lacks are NULL, and
     * narrower types are widened.
     *
     * @throws StaffaException naming the file, if one of its columns does not widen to the schema's type
     */
    static FileView of(StaffaReader reader, Schema schema, DataFile file) {
        return new MappedFile(reader, schema, file);
    }

    /** Returns some columns of the matching rows in the blocklets that start within a range of bytes. */
    Result read(List<String> columns, Filter filter, long fromByte, long toByte);

    /** Returns the blocklets that may hold matching rows, in order. It reads no rows. */
    List<BlockletSpan> blocklets(Filter filter);
}
