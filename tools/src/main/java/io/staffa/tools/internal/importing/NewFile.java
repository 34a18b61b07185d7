package io.staffa.tools.internal.importing;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.tools.internal.storage.Location;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;

/** One file. */
record NewFile(Location target, WriterOptions options) implements Destination {
    NewFile {
        Optional<Storage.Entry> existing = target.stat();
        if (existing.isPresent() && existing.get().folder()) {
            throw new StaffaException(target.name() + " is a folder, which is never replaced. Choose another name");
        }
        target.requireOutsideTables();
        if (existing.isPresent() && !options.overwrites()) {
            throw new StaffaException(target.name() + " already exists. Give --overwrite to replace it");
        }
    }

    @Override
    public StaffaWriter start(Schema schema, UnaryOperator<WriterOptions> withMetadata, LongConsumer rowsWritten) {
        return StaffaWriter.create(
                target.storage(),
                target.name(),
                schema,
                withMetadata.apply(options).onProgress(rowsWritten));
    }

    @Override
    public String report(String rows) {
        return "Wrote " + rows + " to " + target.name();
    }
}
