package io.staffa.convert.internal.importing;

import io.staffa.convert.PreparedImport;
import io.staffa.convert.ProgressListener;
import io.staffa.convert.internal.importing.csv.CsvOptions;
import io.staffa.convert.internal.importing.source.CoordinateSystems;
import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.convert.internal.importing.source.MisfitException;
import io.staffa.convert.internal.importing.source.RowSource;
import io.staffa.convert.internal.importing.source.UntypedColumns;
import io.staffa.convert.internal.storage.LocalCopies;
import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An import from the first look at its inputs to the commit. */
public final class ImportJob implements PreparedImport {
    private final Destination destination;
    private final ProgressListener listener;
    private final Consumer<String> notes;
    private final LocalCopies copies;
    private final DeclaredColumns declared;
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
        declared = destination.declared(given);
        copies = new LocalCopies(listener);
        try {
            Inputs inputs = new Inputs(copies);
            named.accept(inputs);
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
            return destination.write(this, notes);
        } catch (StaffaException e) {
            throw explained(e);
        }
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
        String remedy = declared.table() != null && MisfitException.caused(failure)
                ? ". Text is read with the table's types, unless Importer.schema widens one, as in"
                        + " Importer.schema 'a BIGINT, b DECIMAL(21,2)'"
                : "";
        String message = copies.withOriginalNames(String.valueOf(failure.getMessage())) + remedy;
        return message.equals(failure.getMessage()) ? failure : new StaffaException(message, failure);
    }

    long rowCount() {
        return source.rowCount();
    }

    String rowsInWords() {
        return Messages.count(rowCount(), "row") + " of " + Messages.count(schema().size(), "column");
    }

    /** Returns the parts of the schema that have neither a value nor a declared type. */
    UntypedColumns untyped() {
        return source.untyped().where(path -> !declared.gives(path.get(0)));
    }

    WriterOptions withMetadata(WriterOptions options) {
        WriterOptions result = options;
        for (Map.Entry<String, String> system : new TreeMap<>(source.systems()).entrySet()) {
            result = result.metadata(CoordinateSystems.DEFINITION_KEY + system.getKey(), system.getValue());
        }
        return result;
    }

    /** Starts a writer, fills it and commits it. The columns are the job's own, but may give the untyped ones a type. */
    void copyRows(Schema columns, Function<Schema, StaffaWriter> opener) {
        boolean asRead = columns.equals(schema());
        try (StaffaWriter writer = opener.apply(columns)) {
            try (ProgressListener.Task reading = listener.start("Reading rows", source.rowCount())) {
                source.read(batch -> {
                    writer.write(asRead ? batch : retyped(batch, columns));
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

    private static Batch retyped(Batch rows, Schema columns) {
        return new Batch(
                columns,
                IntStream.range(0, columns.size())
                        .mapToObj(i -> UntypedColumns.retyped(
                                rows.column(i), columns.field(i).type()))
                        .toList());
    }

    void written(long rows) {
        if (writing != null) {
            writing.update(rows);
        }
    }
}
