package io.staffa.benchmarks.contender.parquet;

import io.staffa.benchmarks.data.Column;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.filter2.columnindex.RowRanges;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.schema.MessageType;

/** Some columns of an open file. The requested columns are reader state, so each set has a reader of its own. */
final class Projection {
    private final MessageType schema;
    private final List<ColumnDescriptor> descriptors;
    private final GroupRecordConverter converter;
    private final ParquetFileReader reader;
    private final ReadRoute route;

    Projection(ParquetFileReader reader, List<Column> columns, ReadRoute route) {
        this.schema = ParquetSchema.of(columns);
        this.descriptors = schema.getColumns();
        this.converter = new GroupRecordConverter(schema);
        this.reader = reader;
        this.route = route;
        reader.setRequestedSchema(schema);
    }

    ParquetFileReader reader() {
        return reader;
    }

    ColumnCursor[] cursors(PageReadStore pages, RowRanges ranges) throws IOException {
        ColumnReadStoreImpl store = route == ReadRoute.PAGES
                ? null
                : new ColumnReadStoreImpl(
                        pages,
                        converter.getRootConverter(),
                        schema,
                        reader.getFileMetaData().getCreatedBy());
        ColumnCursor[] cursors = new ColumnCursor[descriptors.size()];
        for (int i = 0; i < cursors.length; i++) {
            ColumnDescriptor column = descriptors.get(i);
            cursors[i] = store == null
                    ? new PageCursor(column, pages.getPageReader(column))
                    : new StockCursor(store.getColumnReader(column), ranges);
        }
        return cursors;
    }
}
