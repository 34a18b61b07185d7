package io.staffa.format.internal;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import java.util.List;
import java.util.stream.IntStream;

/** Schemas of working batches, whose columns are known by position. */
public final class Schemas {
    private Schemas() {}

    public static Schema unnamed(List<DataType> types) {
        return Schema.of(IntStream.range(0, types.size())
                .mapToObj(position -> Field.of("#" + position, types.get(position)))
                .toList());
    }
}
