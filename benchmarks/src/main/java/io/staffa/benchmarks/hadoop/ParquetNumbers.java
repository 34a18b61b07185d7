package io.staffa.benchmarks.hadoop;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;

/** Parquet's cheapest rows: one reused array of numbers and string lengths, with no object made for a value. */
public final class ParquetNumbers extends ReadSupport<long[]> {
    @Override
    public ReadContext init(InitContext context) {
        MessageType file = context.getFileSchema();
        return new ReadContext(new MessageType(
                file.getName(),
                JobKind.valueOf(context.getParquetConfiguration().get(TotalMapper.KIND)).columns().stream()
                        .map(column -> file.getType(column.position()))
                        .toList()));
    }

    @Override
    @SuppressWarnings("deprecation") // It is still abstract.
    public RecordMaterializer<long[]> prepareForRead(
            Configuration job, Map<String, String> metadata, MessageType file, ReadContext context) {
        long[] row = new long[context.getRequestedSchema().getFieldCount()];
        GroupConverter root = new GroupConverter() {
            @Override
            public Converter getConverter(int field) {
                return new Slot(row, field);
            }

            @Override
            public void start() {}

            @Override
            public void end() {}
        };
        return new RecordMaterializer<>() {
            @Override
            public long[] getCurrentRecord() {
                return row;
            }

            @Override
            public GroupConverter getRootConverter() {
                return root;
            }
        };
    }

    private static final class Slot extends PrimitiveConverter {
        private final long[] row;
        private final int field;

        Slot(long[] row, int field) {
            this.row = row;
            this.field = field;
        }

        @Override
        public void addLong(long value) {
            row[field] = value;
        }

        @Override
        public void addInt(int value) {
            row[field] = value;
        }

        @Override
        public void addBinary(Binary value) {
            row[field] = value.length();
        }
    }
}
