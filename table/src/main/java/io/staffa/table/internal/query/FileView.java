package io.staffa.table.internal.query;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.reader.Result;
import io.staffa.reader.internal.FileReader;
import io.staffa.reader.internal.scan.BlockletSpan;
import java.util.List;

/** One file seen through a table's schema, as a task that reads part of a table needs it. It does not own the reader. */
public final class FileView {
    private final FileReader reader;
    private final FileColumns columns;

    /**
     * Creates the view in which partition columns have the given values, columns that the file lacks are NULL, and
     * narrower types are widened.
     *
     * @throws StaffaException naming the file, if one of its columns does not widen to the schema's type
     */
    public FileView(FileReader reader, Schema schema, StoredFile file) {
        this.reader = Deletions.hide(reader, file);
        this.columns = new FileColumns(schema, reader.schema(), file);
    }

    /** Returns some columns of the matching rows in the blocklets that start within a range of bytes. */
    public Result read(List<String> wanted, Filter filter, long fromByte, long toByte) {
        Schema schema = Schemas.select(columns.table(), wanted);
        FileFilter own = rewrite(filter);
        return new FileResult(reader.scan(fromByte, toByte).filter(own.onFile()), own, schema);
    }

    /** Returns the blocklets that may hold matching rows, in order. It reads no rows. */
    public List<BlockletSpan> blocklets(Filter filter) {
        return reader.blocklets(rewrite(filter).onFile());
    }

    private FileFilter rewrite(Filter filter) {
        FileFilters.check(filter, columns.table());
        return FileFilters.rewrite(filter, columns);
    }
}
