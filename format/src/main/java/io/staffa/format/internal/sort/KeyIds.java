package io.staffa.format.internal.sort;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import java.util.List;
import java.util.stream.Stream;

/** Numbers the distinct combinations of some columns' values, from 0 in the order in which they are first seen. */
public final class KeyIds {
    private final List<ValueIds> dictionaries;

    /** For each column, the ids of the distinct combinations up to it. */
    private final List<LongInterner> prefixes;

    public KeyIds(List<DataType> types) {
        this.dictionaries = types.stream().map(ValueIds::new).toList();
        this.prefixes = Stream.generate(LongInterner::new).limit(types.size()).toList();
    }

    public int width() {
        return dictionaries.size();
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

    public long sizeInBytes() {
        return dictionaries.stream().mapToLong(ValueIds::sizeInBytes).sum();
    }
}
