package io.staffa.benchmarks.contender.parquet;

import java.util.function.ToLongFunction;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.filter2.columnindex.RowRanges;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Through the library's ColumnReader, which itself drops the rows outside the requested ranges. */
final class StockCursor implements ColumnCursor {
    private final ColumnReader reader;
    private final RowRanges ranges;
    private long valuesRead;

    StockCursor(ColumnReader reader, RowRanges ranges) {
        this.reader = reader;
        this.ranges = ranges;
    }

    @Override
    public void seek(long row) {
        long valuesBefore = 0;
        for (RowRanges.Range range : ranges.getRanges()) {
            valuesBefore += Math.max(0, Math.min(row, range.to + 1) - range.from);
        }
        for (; valuesRead < valuesBefore; valuesRead++) {
            reader.skip();
            reader.consume();
        }
    }

    @Override
    public void read(long[] out, int count, ToLongFunction<Binary> code) {
        PrimitiveTypeName type = reader.getDescriptor().getPrimitiveType().getPrimitiveTypeName();
        for (int i = 0; i < count; i++) {
            out[i] = type == PrimitiveTypeName.INT64
                    ? reader.getLong()
                    : type == PrimitiveTypeName.INT32 ? reader.getInteger() : code.applyAsLong(reader.getBinary());
            reader.consume();
        }
        valuesRead += count;
    }
}
