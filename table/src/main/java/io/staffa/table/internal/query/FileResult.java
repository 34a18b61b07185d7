package io.staffa.table.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.ScanStats;
import org.jspecify.annotations.Nullable;

/** One file's matching rows, as some of a table's columns. */
final class FileResult implements Result {
    private final FileFilter filter;
    private final Schema schema;
    private final Result stored;
    private long rowsReturned;

    /** Takes a scan that already has the file's part of the filter. */
    FileResult(Scan scan, FileFilter filter, Schema schema) {
        this.filter = filter;
        this.schema = schema;
        this.stored = scan.select(filter.toRead(schema)).execute();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable Batch nextBatch() {
        for (Batch rows = stored.nextBatch(); rows != null; rows = stored.nextBatch()) {
            Batch kept = filter.keep(rows);
            if (kept.rowCount() > 0) {
                rowsReturned += kept.rowCount();
                return new Batch(schema, filter.columns().convert(kept, schema));
            }
        }
        return null;
    }

    @Override
    public ScanStats stats() {
        ScanStats stats = stored.stats();
        return new ScanStats(
                stats.blockletsTotal(),
                stats.blockletsRead(),
                stats.zonesTotal(),
                stats.zonesRead(),
                stats.zonesFromMetadata(),
                rowsReturned,
                stats.skips(),
                stats.notes());
    }

    @Override
    public void close() {
        stored.close();
    }
}
