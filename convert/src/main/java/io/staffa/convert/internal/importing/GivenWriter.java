package io.staffa.convert.internal.importing;

import io.staffa.format.Schema;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;

/** A writer that the caller starts, once the columns are known. */
public record GivenWriter(Function<Schema, StaffaWriter> opener) implements Destination {
    @Override
    public StaffaWriter start(Schema schema, UnaryOperator<WriterOptions> withMetadata, LongConsumer rowsWritten) {
        return opener.apply(schema);
    }

    @Override
    public String report(String rows) {
        return "Wrote " + rows;
    }
}
