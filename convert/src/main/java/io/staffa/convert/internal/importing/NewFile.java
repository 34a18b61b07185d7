package io.staffa.convert.internal.importing;

import io.staffa.convert.internal.storage.Location;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.function.Consumer;

/** One file. */
public record NewFile(Location target, WriterOptions options) implements Destination {
    public NewFile {
        target.requireRoomForFile(options.overwrites(), "Importer.overwrite");
    }

    @Override
    public long write(ImportJob job, Consumer<String> notes) {
        WriterOptions all =
                job.withMetadata(options).onProgress(options.progress().andThen(job::written));
        job.copyRows(job.schema(), schema -> StaffaWriter.create(target.storage(), target.name(), schema, all));
        notes.accept("Wrote " + job.rowsInWords() + " to " + target.name());
        return job.rowCount();
    }
}
