package io.staffa.table.internal.log;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.source.DeletedRows;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.table.internal.partition.HashPartitioner;
import io.staffa.table.internal.partition.Partitioner;
import java.util.stream.IntStream;

/**
 * Checks all that a manifest says of one file against the file.
 *
 * @param reader of every row, deleted or not
 */
record EntryCheck(Log log, Manifest manifest, int position, StoredSplit file, StaffaReader reader) {
    private static final int[] FROM_FOOTER = {
        ManifestColumns.BYTES,
        ManifestColumns.ROWS,
        ManifestColumns.BLOCKLETS,
        ManifestColumns.ZONES,
        ManifestColumns.FIRST_KEY,
        ManifestColumns.LAST_KEY,
        ManifestColumns.BOUNDS
    };

    void run(FileBlooms blooms) {
        Layout layout = manifest.layoutOf(position);
        check(
                reader.schema().equals(layout.schema()) && reader.sortKey().equals(layout.sortKey()),
                "columns or sort key");
        Batch stored = manifest.file().fetch(position);
        Batch described = new Batch(ManifestColumns.of(layout.schema()));
        NewFiles.describe(
                log, String.valueOf(stored.column(ManifestColumns.NAME).value(0)), 0, described);
        Batch actual = ManifestColumns.widen(described, stored.schema());
        for (int column : FROM_FOOTER) {
            check(
                    actual.column(column).compare(0, stored.column(column), 0) == 0,
                    stored.schema().field(column).name());
        }
        DeletedRows deleted = file.deleted();
        check(
                deleted.count() == stored.longs(ManifestColumns.DELETED_COUNT).longAt(0)
                        && deleted.firstFrom(reader.rowCount()) == Long.MAX_VALUE,
                "deleted rows");
        if (layout.isHashed()) {
            checkBucket(layout);
        }
        for (int filter = 0; filter < layout.bloomColumns().size(); filter++) {
            check(
                    blooms.holds(
                            stored,
                            filter,
                            FileBlooms.build(reader, layout.bloomColumns().get(filter))),
                    "Bloom filter");
        }
    }

    private void checkBucket(Layout layout) {
        Partitioner buckets = new HashPartitioner(layout.buckets());
        int bucket = manifest.bucketOf(position);
        reader.scan()
                .select(requireNonNull(layout.partitionBy()).names())
                .forEachBatch(keys -> check(
                        IntStream.range(0, keys.rowCount()).allMatch(row -> buckets.partitionOf(keys, row) == bucket),
                        "bucket"));
    }

    private void check(boolean right, String what) {
        if (!right) {
            manifest.check(false, "it disagrees with " + file.location() + " on its " + what);
        }
    }
}
