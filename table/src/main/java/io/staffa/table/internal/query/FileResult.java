package io.staffa.table.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.internal.Schemas;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.ScanStats;
import io.staffa.reader.internal.FileReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file's matching rows, as some of a table's columns. */
public final class FileResult implements Result {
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

    /**
     * Reads a range under its table's schema: partition columns have its values, columns that it lacks are NULL, and
     * narrower types are widened. The reader stays the caller's to close.
     */
    public static Result of(FileReader reader, FileRange range, Schema table, List<String> wanted, Filter filter) {
        range.requireUnchanged(reader);
        Scan scan = Deletions.hide(reader, range.file()).scan(range.fromByte(), range.toByte());
        FileFilters.check(filter, table);
        FileFilter own = FileFilters.rewrite(filter, new FileColumns(table, reader.schema(), range.file()));
        return new FileResult(scan.filter(own.onFile()), own, Schemas.select(table, wanted));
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
