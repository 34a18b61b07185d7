package io.staffa.tools.internal.output;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A printed column: its heading, and where its values come from. */
public record OutputColumn(String heading, Values values) {
    /** Finds or works out a value from a row of a result. */
    public interface Values {
        /** Returns the value for one row. */
        @Nullable
        Object at(Batch batch, int row);

        /** Returns the values of the column at a position. */
        static Values of(int position) {
            return (batch, row) -> batch.column(position).value(row);
        }
    }

    /** Prints the column at a position in each batch. */
    public OutputColumn(String heading, int position) {
        this(heading, Values.of(position));
    }

    /** Returns every column of a schema, under its own name. */
    public static List<OutputColumn> allOf(Schema schema) {
        return IntStream.range(0, schema.size())
                .mapToObj(position -> new OutputColumn(schema.field(position).name(), position))
                .toList();
    }
}
