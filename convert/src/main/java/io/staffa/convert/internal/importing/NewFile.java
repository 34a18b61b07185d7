package io.staffa.convert.internal.importing;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.Schema;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;

/** One file. */
public record NewFile(Location target, WriterOptions options) implements Destination {
    public NewFile {
        target.requireRoomForFile(options.overwrites(), "Importer.overwrite");
    }

    @Override
    public StaffaWriter start(Schema schema, UnaryOperator<WriterOptions> withMetadata, LongConsumer rowsWritten) {
        return StaffaWriter.create(
                target.storage(),
                target.name(),
                schema,
                withMetadata.apply(options).onProgress(options.progress().andThen(rowsWritten)));
    }

    @Override
    public String report(String rows) {
        return "Wrote " + rows + " to " + target.name();
    }
}
