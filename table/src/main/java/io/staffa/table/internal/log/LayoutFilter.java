package io.staffa.table.internal.log;

import static java.util.Objects.requireNonNull;

import io.staffa.format.ColumnVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.Hashing;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Points;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.table.internal.partition.HashPartitioner;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table's filter in the types of one layout, and what it says of those files' keys, buckets and Bloom filters. */
final class LayoutFilter {
    /** Past this, probing every file's filter costs more than it is likely to save. */
    private static final int MOST_BLOOM_PROBES = 256;

    private final Condition condition;
    private final @Nullable KeyRange keys;
    private final @Nullable BitSet buckets;
    private final Map<Integer, long[]> bloomProbes = new HashMap<>();

    LayoutFilter(Condition condition, Layout layout) {
        this.condition = condition;
        Schema schema = layout.schema();
        // Bounds have already done all that a key of one column can.
        keys = layout.sortKey().size() < 2
                ? null
                : KeyRange.of(condition, RowOrder.bind(layout.sortKey(), schema), schema);
        buckets = layout.isHashed()
                ? new HashPartitioner(layout.buckets())
                        .bucketsOf(
                                condition,
                                schema,
                                requireNonNull(layout.partitionBy()).names())
                : null;
        List<String> bloomColumns = layout.bloomColumns();
        for (int i = 0; i < bloomColumns.size(); i++) {
            ColumnVector values = Points.allowedBy(condition, schema, schema.positionOf(bloomColumns.get(i)));
            if (values != null && !values.mayHaveNulls() && values.size() <= MOST_BLOOM_PROBES) {
                bloomProbes.put(
                        i,
                        IntStream.range(0, values.size())
                                .mapToLong(row -> Hashing.of(values, row))
                                .toArray());
            }
        }
    }

    /** Returns whether a file's bucket allows a match. */
    boolean admitsBucket(Contents contents, int position) {
        return buckets == null || buckets.get(Math.max(0, contents.bucketOf(position)));
    }

    /** Returns whether a file's key range allows a match. */
    boolean admitsKeys(Contents contents, int position) {
        if (keys == null || condition.isFalse()) {
            return !condition.isFalse();
        }
        KeyRange file = contents.keysOf(position);
        return keys.overlaps(file.low(), file.high());
    }

    /** Returns, by Bloom filter of a file, the hashes of which it must hold one. */
    Map<Integer, long[]> bloomProbes() {
        return bloomProbes;
    }
}
