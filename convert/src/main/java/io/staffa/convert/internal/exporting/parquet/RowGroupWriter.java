package io.staffa.convert.internal.exporting.parquet;

import com.github.luben.zstd.Zstd;
import io.staffa.format.Batch;
import io.staffa.format.Schema;
import java.io.IOException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;

/** One row group, which is held in memory until it is full. */
final class RowGroupWriter {
    private static final int MOST_ROWS = 1 << 20;
    /** Counted before encoding, which bounds the dictionaries too. */
    private static final long MOST_BYTES = 64 << 20;
    /** Large values are copied several times on their way into a page, which leaves less room for the group. */
    private static final long MOST_BYTES_OF_LARGE_ROWS = 16 << 20;
    /** How many rows are added between looks at the size. */
    private static final int STEP_ROWS = 32;
    /** Rows are large if a step of them has more bytes than this. */
    private static final int STEP_BYTES = 1 << 20;
    /** A column of large rows is large if it has more than this in each. */
    private static final int LARGE_VALUE_BYTES = 4 << 10;

    private static final int ROWS_PER_PAGE_CHECK = 100;
    /** The library would leave out a bound of over 4 KiB, rather than shorten it. */
    private static final int BOUND_BYTES = 256;

    private final Set<String> large;
    private final Set<String> largeMet = new HashSet<>();
    private final ColumnChunkPageWriteStore pages;
    private final ColumnWriteStore store;
    private final Shredder[] columns;
    private int rows;
    private long bytes;

    /** Takes the names of the columns to expect large values in. */
    RowGroupWriter(Schema schema, MessageType message, Set<String> large) {
        this.large = large;
        ParquetProperties properties = properties(message, large);
        pages = ColumnChunkPageWriteStore.builder()
                .withCompressorProvider(column -> new ZstdPages())
                .withSchema(message)
                .withAllocator(properties.getAllocator())
                .withColumnIndexTruncateLength(properties.getColumnIndexTruncateLength())
                .withPageWriteChecksumEnabled(true)
                .build();
        store = properties.newColumnWriteStore(message, pages, pages);
        Iterator<ColumnDescriptor> leaves = message.getColumns().iterator();
        columns = schema.fields().stream()
                .map(field -> Shredder.of(field, 0, leaves, store))
                .toArray(Shredder[]::new);
    }

    static ParquetProperties properties(MessageType message, Set<String> large) {
        ParquetProperties.Builder properties = ParquetProperties.builder()
                .withStatisticsTruncateLength(BOUND_BYTES)
                // The library would guess from earlier rows when a page is full, and let later ones pile up.
                .estimateRowCountForPageSizeCheck(false)
                // A check after each row would slow small rows by a quarter.
                .withMinRowCountForPageSizeCheck(large.isEmpty() ? ROWS_PER_PAGE_CHECK : 1);
        for (ColumnDescriptor leaf : message.getColumns()) {
            if (large.contains(leaf.getPath()[0])) {
                // The library holds every group's least and greatest value, whole, until the file ends.
                String path = String.join(".", leaf.getPath());
                properties.withStatisticsEnabled(path, false).withDictionaryEncoding(path, false);
            }
        }
        return properties.build();
    }

    /** A group ends before large values that it did not expect. */
    boolean isFull() {
        return rows == MOST_ROWS
                || bytes >= (large.isEmpty() ? MOST_BYTES : MOST_BYTES_OF_LARGE_ROWS)
                || !large.containsAll(largeMet);
    }

    Set<String> largeColumnsMet() {
        return largeMet;
    }

    /** Adds rows until the batch ends or the group is full, and returns the first one that was left. */
    int add(Batch batch, int from) {
        int row = from;
        while (row < batch.rowCount() && !isFull()) {
            int count = Math.min(STEP_ROWS, Math.min(batch.rowCount() - row, MOST_ROWS - rows));
            long size = size(batch, row, count);
            if (size > STEP_BYTES) {
                for (int column = 0; column < columns.length; column++) {
                    if (batch.column(column).sizeInBytes(row, count) > (long) count * LARGE_VALUE_BYTES) {
                        largeMet.add(batch.schema().field(column).name());
                    }
                }
                if (isFull()) {
                    break;
                }
                count = 1;
                size = size(batch, row, count);
            }
            bytes += size;
            for (int end = row + count; row < end; row++) {
                for (int column = 0; column < columns.length; column++) {
                    columns[column].write(batch.column(column), row, 0, 0);
                }
                store.endRecord();
            }
            rows += count;
        }
        return row;
    }

    private long size(Batch batch, int from, int count) {
        long size = 0;
        for (int column = 0; column < columns.length; column++) {
            size += batch.column(column).sizeInBytes(from, count);
        }
        return size;
    }

    void finish(ParquetFileWriter file) throws IOException {
        try (pages;
                store) {
            if (rows > 0) {
                file.startBlock(rows);
                store.flush();
                pages.flushToFileWriter(file);
                file.endBlock();
            }
        }
    }

    /** The library's own codec would start Hadoop's configuration. */
    private static final class ZstdPages implements BytesInputCompressor {
        @Override
        public BytesInput compress(BytesInput page) throws IOException {
            byte[] plain = new byte[Math.toIntExact(page.size())];
            page.toInputStream().readNBytes(plain, 0, plain.length);
            byte[] packed = new byte[Math.toIntExact(Zstd.compressBound(plain.length))];
            return BytesInput.from(packed, 0, (int) Zstd.compress(packed, plain, Zstd.defaultCompressionLevel()));
        }

        @Override
        public CompressionCodecName getCodecName() {
            return CompressionCodecName.ZSTD;
        }

        @Override
        public void release() {}
    }
}
