package io.staffa.format.internal.record;

import io.staffa.format.Schema;
import org.jspecify.annotations.Nullable;

/** A record that stands for a whole row on its way through a writer, to the batch that knows the columns. */
public record RecordRow(Record record) {
    /** Returns the components in the order of some columns or fields. Those that it lacks are NULL. */
    public @Nullable Object[] valuesFor(Schema schema) {
        RecordClass type = RecordClass.of(record.getClass());
        int[] positions = type.positionsIn(schema);
        @Nullable Object[] values = new Object[schema.size()];
        for (int i = 0; i < positions.length; i++) {
            values[positions[i]] = type.valueOf(record, i);
        }
        return values;
    }
}
