package io.staffa.testdata.internal;

import io.staffa.format.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a column's or a struct field's value in a row. Field names here have no dots or quotes. */
public final class ColumnPath {
    private ColumnPath() {}

    public static @Nullable Object valueIn(List<@Nullable Object> row, Schema schema, String name) {
        int position = schema.positionOf(name);
        if (position < schema.size()) {
            return row.get(position);
        }
        List<String> path = List.of(schema.field(position).name().split("\\.", -1));
        Object value = row.get(schema.positionOf(path.get(0)));
        for (String field : path.subList(1, path.size())) {
            value = value == null ? null : ((Map<?, ?>) value).get(field);
        }
        return value;
    }
}
