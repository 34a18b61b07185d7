package io.staffa.convert.internal.exporting.parquet;

import io.staffa.format.Batch;
import io.staffa.reader.Result;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;

/** Writes rows as Parquet with zstd, statistics and page checksums. One row group is in memory at a time. */
public final class ParquetExport {
    private ParquetExport() {}

    /** Writes the remaining rows, and leaves {@code out} open. After a failure it lacks a footer, so no one reads it. */
    public static void write(Result rows, Supplier<Map<String, String>> metadata, OutputStream out) throws IOException {
        MessageType message = ParquetTypes.of(rows.schema());
        StreamFile stream = new StreamFile(new BufferedOutputStream(out));
        ParquetFileWriter file = new ParquetFileWriter(
                stream,
                message,
                ParquetFileWriter.Mode.CREATE,
                0,
                0,
                null,
                RowGroupWriter.properties(message, Set.of()));
        file.start();
        RowGroupWriter group = new RowGroupWriter(rows.schema(), message, Set.of());
        for (Batch batch = rows.nextBatch(); batch != null; batch = rows.nextBatch()) {
            for (int row = 0; row < batch.rowCount(); ) {
                row = group.add(batch, row);
                if (group.isFull()) {
                    group.finish(file);
                    group = new RowGroupWriter(rows.schema(), message, group.largeColumnsMet());
                }
            }
        }
        group.finish(file);
        file.end(GeoParquet.metadata(rows.schema(), metadata));
    }
}
