package io.staffa.table.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.KeyIds;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.sort.RowOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Groups from many files, each with some partial aggregates. Each file's dictionary merges into one of the table's
 * for each key column, and groups are found by its ids.
 */
final class Groups {
    private static final int BYTES_PER_GROUP = 96;
    private static final int BYTES_PER_PARTIAL = 128;

    /** A row of a batch whose first columns are the key. */
    record Key(Batch batch, int row) {}

    private final int partials;
    private final KeyIds ids;
    private final Batch keys;
    private final List<Partial[]> groups = new ArrayList<>();

    Groups(List<DataType> keyTypes, int partials) {
        this.partials = partials;
        this.ids = new KeyIds(keyTypes);
        // A last column that is never compared lets a batch stand for no key columns too.
        this.keys = new Batch(Schemas.unnamed(
                Stream.concat(keyTypes.stream(), Stream.of(DataType.BOOLEAN)).toList()));
        if (keyTypes.isEmpty()) {
            find(new Key(keys, 0));
        }
    }

    /** Returns a group's partials, adding the group if it is new. */
    Partial[] find(Key key) {
        int width = ids.width();
        int group = ids.idOf(key.batch, key.row);
        if (group == groups.size()) {
            Partial[] added = new Partial[partials];
            Arrays.setAll(added, i -> new Partial());
            groups.add(added);
            for (int column = 0; column < width; column++) {
                keys.column(column).appendRange(key.batch.column(column), key.row, 1);
            }
            keys.column(width).appendNull();
        }
        return groups.get(group);
    }

    /** Returns the groups in ascending order of their keys. */
    List<Map.Entry<Key, Partial[]>> entries() {
        RowOrder order = new RowOrder(RadixSort.identity(ids.width()), new boolean[ids.width()]);
        return Arrays.stream(order.sort(keys))
                .mapToObj(group -> Map.entry(new Key(keys, group), groups.get(group)))
                .toList();
    }

    long sizeInBytes() {
        return keys.sizeInBytes()
                + ids.sizeInBytes()
                + (long) groups.size() * (BYTES_PER_GROUP + (long) BYTES_PER_PARTIAL * partials);
    }
}
