package io.staffa.convert.internal.importing;

import io.staffa.convert.PreparedImport;
import io.staffa.convert.ProgressListener;
import io.staffa.convert.internal.importing.csv.CsvOptions;
import io.staffa.convert.internal.importing.source.CoordinateSystems;
import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.convert.internal.importing.source.MisfitException;
import io.staffa.convert.internal.importing.source.RowSource;
import io.staffa.convert.internal.storage.LocalCopies;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An import from the first look at its inputs to the commit. */
public final class ImportJob implements PreparedImport {
    private final Destination destination;
    private final ProgressListener listener;
    private final Consumer<String> notes;
    private final LocalCopies copies;
    private final RowSource source;
    private long rowsRead;
    private ProgressListener.@Nullable Task writing;

    public ImportJob(
            Consumer<Inputs> named,
            @Nullable Schema given,
            List<PointOption> points,
            CsvOptions text,
            Destination destination,
            Consumer<String> notes) {
        this.destination = destination;
        this.listener = text.progress;
        this.notes = notes;
        copies = new LocalCopies(listener);
        try {
            Inputs inputs = new Inputs(copies);
            named.accept(inputs);
            DeclaredColumns declared = new DeclaredColumns(given, destination.columns());
            source = open(inputs.files(), declared, points, text);
            destination.checkGaps(source, declared);
            source.notes().forEach(note -> notes.accept(copies.withOriginalNames(note)));
        } catch (RuntimeException | Error e) {
            copies.close();
            if (e instanceof StaffaException failure) {
                throw explained(failure);
            }
            throw e;
        }
    }

    @Override
    public Schema schema() {
        return source.schema();
    }

    @Override
    public long write() {
        try {
            copyRows();
        } catch (StaffaException e) {
            throw explained(e);
        }
        notes.accept(destination.report(
                Messages.count(source.rowCount(), "row") + " of " + Messages.count(schema().size(), "column")));
        destination.notes(schema()).forEach(notes);
        return source.rowCount();
    }

    @Override
    public void close() {
        copies.close();
    }

    private static RowSource open(
            List<Inputs.Input> files, DeclaredColumns declared, List<PointOption> points, CsvOptions text) {
        if (files.isEmpty()) {
            throw new StaffaException("There is nothing to import. Name an input with Importer.from");
        }
        List<String> made = points.stream().map(PointOption::name).toList();
        RowSource source = new PartitionedSource(files, declared.without(made), text);
        return points.isEmpty()
                ? source
                : new PointSource(source, files.stream().map(Inputs.Input::file).toList(), points, declared);
    }

    /** Keeps the failure itself where there is nothing to add, as callers may catch its class. */
    private StaffaException explained(StaffaException failure) {
        String remedy = destination.columns() != null && MisfitException.caused(failure)
                ? ". Text is read with the table's types, unless Importer.schema widens one, as in"
                        + " Importer.schema 'a BIGINT, b DECIMAL(21,2)'"
                : "";
        String message = copies.withOriginalNames(String.valueOf(failure.getMessage())) + remedy;
        return message.equals(failure.getMessage()) ? failure : new StaffaException(message, failure);
    }

    private static WriterOptions withSystems(WriterOptions options, RowSource source) {
        WriterOptions result = options;
        for (Map.Entry<String, String> system : new TreeMap<>(source.systems()).entrySet()) {
            result = result.metadata(CoordinateSystems.DEFINITION_KEY + system.getKey(), system.getValue());
        }
        return result;
    }

    private void copyRows() {
        try (StaffaWriter writer =
                destination.start(source.schema(), options -> withSystems(options, source), this::written)) {
            try (ProgressListener.Task reading = listener.start("Reading rows", source.rowCount())) {
                source.read(batch -> {
                    writer.write(batch);
                    rowsRead += batch.rowCount();
                    reading.update(rowsRead);
                });
            }
            // Sorted rows reach the file only now.
            try (ProgressListener.Task progress = listener.start("Writing rows", source.rowCount())) {
                writing = progress;
                writer.commit();
            }
        }
    }

    private void written(long rows) {
        if (writing != null) {
            writing.update(rows);
        }
    }
}
