package io.staffa.tools.internal.importing;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.tools.internal.OrderlyExit;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.ThreadsOption;
import io.staffa.tools.internal.importing.TableDestination.Mode;
import io.staffa.tools.internal.importing.csv.CsvOptions;
import io.staffa.tools.internal.importing.source.DeclaredColumns;
import io.staffa.tools.internal.importing.source.Messages;
import io.staffa.tools.internal.importing.source.MisfitException;
import io.staffa.tools.internal.importing.source.RowSource;
import io.staffa.tools.internal.storage.LocalCopies;
import io.staffa.tools.internal.storage.Location;
import io.staffa.writer.WriterOptions;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code staffa import}: checks the options before any input is read, and reports what was written. */
@Command(
        name = "import",
        description = "Write CSV, JSON, GeoJSON, Parquet, ORC or Arrow data as a Staffa file or table.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class ImportCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "IN",
            description = "Files or folders of one format, or - for stdin. They may be compressed with gzip or zstd.")
    List<String> inputs;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "A path or a URI. One that ends in .staffa is one file, and any other is a table.")
    String output;

    @Option(
            names = "--schema",
            paramLabel = "COLUMNS",
            description = "Types of some columns, as in 'a INT, b STRING'. The others are inferred.")
    @Nullable
    String schema;

    @Option(
            names = "--point",
            paramLabel = "NAME=LON,LAT",
            converter = PointOption.Converter.class,
            description = "Add a GEOMETRY column of points, made of two columns, as in p=lon,lat. Repeatable.")
    List<PointOption> points = new ArrayList<>();

    @Mixin
    LayoutOptions layout = new LayoutOptions();

    @Option(names = "--overwrite", description = "Replace the file or table, once the new one is whole.")
    boolean overwrite;

    @Option(names = "--append", description = "Add the rows to the table, or make it if there is none.")
    boolean append;

    @Option(
            names = "--upsert",
            paramLabel = "KEY[,KEY]",
            description = "Add the rows to the table, and delete its old rows with the same values in these columns.")
    @Nullable
    String upsertKey;

    @Mixin
    ThreadsOption threads = new ThreadsOption();

    @ArgGroup(validate = false, heading = "%nFor CSV, and the first two for JSON too:%n")
    CsvOptions csv = new CsvOptions();

    @Override
    public Integer call() {
        csv.contradiction().ifPresent(message -> refuseIf(true, message));
        refuseIf(
                inputs.indexOf(Inputs.STDIN) != inputs.lastIndexOf(Inputs.STDIN),
                "Give - only once, as stdin can be read only once");
        csv.useThreads(threads.count());
        Schema given = givenColumns();
        Destination destination = destination();
        try (LocalCopies copies = new LocalCopies()) {
            try {
                DeclaredColumns declared = new DeclaredColumns(given, destination.columns());
                RowSource source = open(Inputs.of(inputs, copies), declared);
                destination.checkGaps(source, declared);

                source.notes().forEach(note -> tell(copies.withOriginalNames(note)));
                OrderlyExit.during(() -> {
                    Importer.write(source, destination);
                    tell(destination.report(Messages.count(source.rowCount(), "row") + " of "
                            + Messages.count(source.schema().size(), "column")));
                    destination.notes(source.schema()).forEach(this::tell);
                });
            } catch (StaffaException e) {
                String remedy = destination.columns() != null && MisfitException.caused(e)
                        ? ". Text is read with the table's types, unless --schema widens one, as in"
                                + " --schema 'a BIGINT, b DECIMAL(21,2)'"
                        : "";
                throw new StaffaException(copies.withOriginalNames(String.valueOf(e.getMessage())) + remedy, e);
            }
        }
        return 0;
    }

    private RowSource open(List<Inputs.Input> files, DeclaredColumns declared) {
        List<String> made = points.stream().map(PointOption::name).toList();
        RowSource source = new PartitionedSource(files, declared.without(made), csv);
        return points.isEmpty()
                ? source
                : new PointSource(source, files.stream().map(Inputs.Input::file).toList(), points, declared);
    }

    private @Nullable Schema givenColumns() {
        try {
            return schema == null ? null : Schema.parse(schema);
        } catch (StaffaException e) {
            throw new ParameterException(spec.commandLine(), "--schema: " + e.getMessage(), e);
        }
    }

    private Destination destination() {
        boolean adds = append || upsertKey != null;
        refuseIf(
                (overwrite && adds) || (append && upsertKey != null),
                "Give only one of --overwrite, --append and --upsert");
        refuseIf(output.isEmpty(), "The output has no name");
        if (output.toLowerCase(Locale.ROOT).endsWith(".staffa")) {
            refuseIf(
                    adds || layout.needsTable(),
                    "--append, --upsert, --partition-by and --files need a table, but " + output
                            + " is one file. A table's name does not end in .staffa");
            WriterOptions options = layout.forFile().threads(threads.count());
            return new NewFile(Location.of(output), overwrite ? options.overwrite() : options);
        }
        return TableDestination.of(
                Location.of(output),
                mode(),
                Objects.requireNonNullElse(upsertKey, ""),
                layout,
                WriterOptions.defaults().threads(threads.count()));
    }

    private Mode mode() {
        if (upsertKey != null) {
            return Mode.UPSERT;
        }
        if (append) {
            return Mode.APPEND;
        }
        return overwrite ? Mode.OVERWRITE : Mode.CREATE;
    }

    private void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }

    private void tell(String message) {
        PrintWriter err = spec.commandLine().getErr();
        err.println(TerminalText.escape(message));
        err.flush();
    }
}
