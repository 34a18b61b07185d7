package io.staffa.tools.internal.exporting.parquet;

import com.github.luben.zstd.Zstd;
import io.staffa.format.Batch;
import io.staffa.format.Schema;
import java.io.IOException;
import java.util.Iterator;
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

    private static final int ROWS_PER_PAGE_CHECK = 100;
    /** The library would leave out a bound of over 4 KiB, rather than shorten it. */
    private static final int BOUND_BYTES = 256;

    private final boolean large;
    private final ColumnChunkPageWriteStore pages;
    private final ColumnWriteStore store;
    private final Shredder[] columns;
    private int rows;
    private long bytes;
    private boolean metLarge;

    /** A group for large rows checks its pages' sizes after each, which would slow small rows by a quarter. */
    RowGroupWriter(Schema schema, MessageType message, boolean large) {
        this.large = large;
        ParquetProperties properties = properties(large);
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

    static ParquetProperties properties(boolean large) {
        return ParquetProperties.builder()
                .withStatisticsTruncateLength(BOUND_BYTES)
                // The library would guess from earlier rows when a page is full, and let later ones pile up.
                .estimateRowCountForPageSizeCheck(false)
                .withMinRowCountForPageSizeCheck(large ? 1 : ROWS_PER_PAGE_CHECK)
                .build();
    }

    /** A group for small rows ends before the first large ones. */
    boolean isFull() {
        return rows == MOST_ROWS || (large ? bytes >= MOST_BYTES_OF_LARGE_ROWS : metLarge || bytes >= MOST_BYTES);
    }

    boolean hasMetLargeRows() {
        return metLarge;
    }

    /** Adds rows until the batch ends or the group is full, and returns the first one that was left. */
    int add(Batch batch, int from) {
        int row = from;
        while (row < batch.rowCount() && !isFull()) {
            int count = Math.min(STEP_ROWS, Math.min(batch.rowCount() - row, MOST_ROWS - rows));
            long size = size(batch, row, count);
            if (size > STEP_BYTES) {
                metLarge = true;
                if (!large) {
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
            return BytesInput.from(Zstd.compress(page.toInputStream().readNBytes(Math.toIntExact(page.size()))));
        }

        @Override
        public CompressionCodecName getCodecName() {
            return CompressionCodecName.ZSTD;
        }

        @Override
        public void release() {}
    }
}
