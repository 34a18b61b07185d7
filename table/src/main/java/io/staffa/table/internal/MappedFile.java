package io.staffa.table.internal;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.reader.BlockletSpan;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import io.staffa.reader.StaffaReader;
import io.staffa.table.DataFile;
import io.staffa.table.FileView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One open file under a table's schema. */
public final class MappedFile implements FileView {
    private final StaffaReader reader;
    private final FileColumns columns;

    public MappedFile(StaffaReader reader, Schema schema, DataFile file) {
        this.reader = reader;
        this.columns = new FileColumns(schema, reader.schema(), file);
    }

    @Override
    public Result read(List<String> wanted, Filter filter, long fromByte, long toByte) {
        Schema schema = columns.table()
                .select(wanted.stream().mapToInt(columns.table()::positionOf).toArray());
        Result stored = reader.scan(fromByte, toByte)
                .filter(onFile(filter))
                .select(columns.toRead(wanted))
                .execute();
        return new Result() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public @Nullable Batch nextBatch() {
                Batch rows = stored.nextBatch();
                return rows == null ? null : new Batch(schema, columns.convert(rows, wanted));
            }

            @Override
            public ScanStats stats() {
                return stored.stats();
            }

            @Override
            public void close() {
                stored.close();
            }
        };
    }

    @Override
    public List<BlockletSpan> blocklets(Filter filter) {
        return reader.blocklets(onFile(filter));
    }

    private Filter onFile(Filter filter) {
        FileFilters.check(filter, columns.table());
        return FileFilters.rewrite(filter, columns);
    }
}
