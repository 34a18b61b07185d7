package io.staffa.table.internal.log;

import static java.util.Objects.requireNonNull;

import io.staffa.reader.StaffaReader;
import io.staffa.table.internal.partition.HashPartitioner;
import io.staffa.table.internal.partition.Partitioner;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Checks all that the log says of one file against the file.
 *
 * @param reader of every row, deleted or not
 */
record EntryCheck(Contents contents, int position, FileEntry stated, StaffaReader reader) {
    void run(FileBlooms blooms) {
        Layout layout = contents.layoutOf(stated);
        check(
                reader.schema().equals(layout.schema()) && reader.sortKey().equals(layout.sortKey()),
                "columns or sort key");
        FileEntry actual = FileEntry.describe(contents.log(), stated.name(), 0).withLayout(stated.layout());
        check(actual.totals().bytes() == stated.totals().bytes(), "bytes");
        check(actual.totals().equals(stated.totals()), "rows, blocklets or zones");
        check(Arrays.equals(actual.keys().low(), stated.keys().low()), "first_key");
        check(Arrays.equals(actual.keys().high(), stated.keys().high()), "last_key");
        FileBounds bounds = new FileBounds(contents);
        check(bounds.ofFile(actual).compare(0, bounds.ofFiles(new int[] {position}), 0) == 0, "bounds");
        check(stated.deleted().firstFrom(reader.rowCount()) == Long.MAX_VALUE, "deleted rows");
        if (layout.isHashed()) {
            checkBucket(layout);
        }
        for (int filter = 0; filter < layout.bloomColumns().size(); filter++) {
            check(
                    blooms.holds(
                            stated,
                            filter,
                            FileBlooms.build(reader, layout.bloomColumns().get(filter))),
                    "Bloom filter");
        }
    }

    private void checkBucket(Layout layout) {
        Partitioner buckets = new HashPartitioner(layout.buckets());
        reader.scan()
                .select(requireNonNull(layout.partitionBy()).names())
                .forEachBatch(keys -> check(
                        IntStream.range(0, keys.rowCount())
                                .allMatch(row -> buckets.partitionOf(keys, row) == stated.bucket()),
                        "bucket"));
    }

    private void check(boolean right, String what) {
        if (!right) {
            contents.check(false, "it disagrees with " + contents.log().dataFile(stated.name()) + " on its " + what);
        }
    }
}
