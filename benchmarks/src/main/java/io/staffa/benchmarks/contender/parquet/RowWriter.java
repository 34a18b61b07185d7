package io.staffa.benchmarks.contender.parquet;

import static io.staffa.benchmarks.data.Column.ALL;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.data.StringColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;

/** Feeds parquet-java from the columns. A "record" is a row number, so no row objects are built. */
final class RowWriter extends WriteSupport<Integer> {
    private final Column[] columns = Column.values();
    private final LineItems data;

    @SuppressWarnings("NullAway.Init") // The library calls prepareForWrite before write.
    private RecordConsumer out;

    RowWriter(LineItems data) {
        this.data = data;
    }

    static void writeFile(LineItems data, Path file, Consumer<Builder> settings) throws IOException {
        Builder builder = new Builder(data, file)
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .config("parquet.compression.codec.zstd.level", "3");
        settings.accept(builder);
        try (ParquetWriter<Integer> writer = builder.build()) {
            for (int row = 0; row < data.rowCount(); row++) {
                writer.write(row);
            }
        }
    }

    @Override
    @SuppressWarnings("deprecation") // deprecated, yet abstract
    public WriteContext init(Configuration configuration) {
        return new WriteContext(ParquetSchema.of(ALL), Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer consumer) {
        out = consumer;
    }

    @Override
    public void write(Integer row) {
        out.startMessage();
        for (Column column : columns) {
            out.startField(column.columnName(), column.position());
            switch (column.type()) {
                case INT64, DECIMAL -> out.addLong(data.numbers(column)[row]);
                case INT32, DATE -> out.addInteger((int) data.numbers(column)[row]);
                case STRING -> {
                    StringColumn strings = data.strings(column);
                    out.addBinary(
                            Binary.fromConstantByteArray(strings.bytes(), strings.start(row), strings.length(row)));
                }
            }
            out.endField(column.columnName(), column.position());
        }
        out.endMessage();
    }

    static final class Builder extends ParquetWriter.Builder<Integer, Builder> {
        private final LineItems data;

        Builder(LineItems data, Path file) {
            super(new LocalOutputFile(file));
            this.data = data;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        @SuppressWarnings("deprecation") // deprecated, yet abstract
        protected WriteSupport<Integer> getWriteSupport(Configuration configuration) {
            return new RowWriter(data);
        }
    }
}
