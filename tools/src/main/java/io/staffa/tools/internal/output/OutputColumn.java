package io.staffa.tools.internal.output;

import io.staffa.format.Schema;
import java.util.List;
import java.util.stream.IntStream;

/** A printed column: its heading, and the position in each batch that its values come from. */
public record OutputColumn(String heading, int position) {
    /** Returns every column of a schema, under its own name. */
    public static List<OutputColumn> allOf(Schema schema) {
        return IntStream.range(0, schema.size())
                .mapToObj(position -> new OutputColumn(schema.field(position).name(), position))
                .toList();
    }
}
