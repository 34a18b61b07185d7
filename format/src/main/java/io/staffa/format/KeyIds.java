package io.staffa.format;

import io.staffa.format.internal.sort.LongInterner;
import io.staffa.format.internal.sort.ValueIds;
import java.util.List;
import java.util.stream.Stream;

/**
 * Numbers the distinct keys in batches, from 0 in the order in which they are first seen, and makes no object for a row.
 * It serves to group rows for an aggregate that a scan does not have. NULL equals NULL. Not thread-safe.
 */
public final class KeyIds {
    private final List<ValueIds> dictionaries;

    /** For each column, the ids of the distinct combinations up to it. */
    private final List<LongInterner> prefixes;

    /** Takes the flat types of the key's columns. With none, every row has the id 0. */
    public KeyIds(List<DataType> types) {
        this.dictionaries = types.stream().map(ValueIds::new).toList();
        this.prefixes = Stream.generate(LongInterner::new).limit(types.size()).toList();
    }

    /** Returns the id of a row of a batch whose first columns are the key. */
    public int idOf(Batch keys, int row) {
        int id = 0;
        for (int column = 0; column < dictionaries.size(); column++) {
            id = prefixes.get(column)
                    .intern(((long) id << Integer.SIZE)
                            | dictionaries.get(column).idOf(keys.column(column), row));
        }
        return id;
    }
}
