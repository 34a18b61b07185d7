package io.staffa.table.internal;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.sort.RowOrder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Groups in ascending order of their keys, each with some partial aggregates. */
final class Groups {
    private static final int BYTES_PER_GROUP = 96;
    private static final int BYTES_PER_PARTIAL = 128;

    /** A row of a batch whose first columns are the key. */
    record Key(Batch batch, int row) {}

    private final int partials;
    private final List<ColumnVector> columns;
    private final Batch keys;
    private final TreeMap<Key, Partial[]> groups;

    Groups(List<DataType> keyTypes, int partials) {
        this.partials = partials;
        // A last column that is never compared lets a batch stand for no key columns too.
        this.keys = new Batch(Schemas.unnamed(
                Stream.concat(keyTypes.stream(), Stream.of(DataType.BOOLEAN)).toList()));
        this.columns =
                IntStream.range(0, keyTypes.size()).mapToObj(keys::column).toList();
        RowOrder order = new RowOrder(RadixSort.identity(keyTypes.size()), new boolean[keyTypes.size()]);
        this.groups = new TreeMap<>((a, b) -> order.compare(a.batch, a.row, b.batch, b.row));
        if (keyTypes.isEmpty()) {
            find(new Key(keys, 0));
        }
    }

    /** Returns a group's partials, adding the group if it is new. */
    Partial[] find(Key key) {
        Partial[] found = groups.get(key);
        if (found == null) {
            found = Stream.generate(Partial::new).limit(partials).toArray(Partial[]::new);
            for (int column = 0; column < columns.size(); column++) {
                columns.get(column).appendRange(key.batch.column(column), key.row, 1);
            }
            groups.put(new Key(keys, groups.size()), found);
        }
        return found;
    }

    Set<Map.Entry<Key, Partial[]>> entries() {
        return groups.entrySet();
    }

    long sizeInBytes() {
        return keys.sizeInBytes() + (long) groups.size() * (BYTES_PER_GROUP + (long) BYTES_PER_PARTIAL * partials);
    }
}
