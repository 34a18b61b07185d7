package io.staffa.table.internal.partition;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.Hashing;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Points;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts a row in the bucket of its partition columns' hash. Manifests store buckets, so this is part of the format. */
public record HashPartitioner(int count) implements Partitioner {
    private static final int MOST_COMBINATIONS = 1 << 17;

    @Override
    public int partitionOf(Batch keys, int row) {
        long hash = 0;
        for (int column = 0; column < keys.schema().size(); column++) {
            hash = extend(hash, keys.column(column), row);
        }
        return Math.floorMod(hash, count);
    }

    /** Returns the buckets in which a condition can hold, or null if it does not list every column's values. */
    public @Nullable BitSet bucketsOf(Condition condition, Schema schema, List<String> columns) {
        long[] hashes = {0};
        for (String column : columns) {
            ColumnVector values = Points.allowedBy(condition, schema, schema.positionOf(column));
            if (values == null || (long) hashes.length * values.size() > MOST_COMBINATIONS) {
                return null;
            }
            hashes = Arrays.stream(hashes)
                    .flatMap(hash -> IntStream.range(0, values.size()).mapToLong(row -> extend(hash, values, row)))
                    .toArray();
        }
        BitSet buckets = new BitSet();
        Arrays.stream(hashes).forEach(hash -> buckets.set(Math.floorMod(hash, count)));
        return buckets;
    }

    private static long extend(long hash, ColumnVector values, int row) {
        return Hashing.ofLong(hash + (values.isNull(row) ? 1 : Hashing.of(values, row)));
    }
}
