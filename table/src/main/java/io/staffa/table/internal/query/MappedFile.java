package io.staffa.table.internal.query;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.reader.BlockletSpan;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.table.DataFile;
import io.staffa.table.FileView;
import java.util.List;

/** One open file under a table's schema. */
public final class MappedFile implements FileView {
    private final StaffaReader reader;
    private final FileColumns columns;

    public MappedFile(StaffaReader reader, Schema schema, DataFile file) {
        this.reader = Deletions.hide(reader, file);
        this.columns = new FileColumns(schema, reader.schema(), file);
    }

    @Override
    public Result read(List<String> wanted, Filter filter, long fromByte, long toByte) {
        Schema schema = columns.table()
                .select(wanted.stream().mapToInt(columns.table()::positionOf).toArray());
        FileFilter own = rewrite(filter);
        return new FileResult(reader.scan(fromByte, toByte).filter(own.onFile()), own, schema);
    }

    @Override
    public List<BlockletSpan> blocklets(Filter filter) {
        return reader.blocklets(rewrite(filter).onFile());
    }

    private FileFilter rewrite(Filter filter) {
        FileFilters.check(filter, columns.table());
        return FileFilters.rewrite(filter, columns);
    }
}
