package io.staffa.tools.internal.importing;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.ThreadsOption;
import io.staffa.tools.internal.importing.csv.CsvOptions;
import io.staffa.tools.internal.importing.source.DeclaredColumns;
import io.staffa.tools.internal.importing.source.Messages;
import io.staffa.tools.internal.importing.source.RowSource;
import io.staffa.tools.internal.storage.LocalCopies;
import io.staffa.tools.internal.storage.Location;
import io.staffa.writer.WriterOptions;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.Supplier;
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
        description = "Write CSV, JSON, Parquet, ORC or Arrow data as one Staffa file.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class ImportCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "IN",
            description =
                    "Files or folders with the same columns, or - for stdin. They may be compressed with gzip or zstd.")
    List<String> inputs;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT.staffa",
            description = "The file to write, as a path or a URI.")
    String output;

    @Option(
            names = "--schema",
            paramLabel = "COLUMNS",
            description = "Types of some columns, as in 'a INT, b STRING'. The others are inferred.")
    @Nullable
    String schema;

    @Option(names = "--sort-by", paramLabel = "KEY", description = "The sort key, as in 'a, b DESC', or auto.")
    @Nullable
    String sortKey;

    @Option(
            names = "--index",
            paramLabel = "KIND:COLUMN",
            description = "An index of kind inverted, bloom, hash, treemap or treap, as in hash:a."
                    + " treap:a,b finds the top rows by b within a range of a. Repeatable.")
    List<String> indexes = new ArrayList<>();

    @Option(
            names = "--column-group",
            paramLabel = "COLUMNS",
            description = "Columns to store together, row by row, as in a,b,c. Repeatable.")
    List<String> columnGroups = new ArrayList<>();

    @Option(names = "--blocklet-rows", paramLabel = "N", description = "The rows in a blocklet.")
    @Nullable
    Integer blockletRows;

    @Option(names = "--overwrite", description = "Replace the output, once the new file is whole.")
    boolean overwrite;

    @Mixin
    ThreadsOption threads = new ThreadsOption();

    @ArgGroup(validate = false, heading = "%nFor CSV:%n")
    CsvOptions csv = new CsvOptions();

    @Option(
            names = {"--point", "--partition-by", "--files", "--append", "--upsert"},
            arity = "0..1",
            fallbackValue = "yes",
            hidden = true)
    List<String> unsupported = new ArrayList<>();

    @Override
    public Integer call() {
        if (!unsupported.isEmpty()) {
            throw new ParameterException(
                    spec.commandLine(), "Import writes one new file. Tables and geometry are not supported");
        }
        DeclaredColumns declared = declaredColumns();
        WriterOptions options = writerOptions();
        if (csv.hasBothHeaderOptions()) {
            throw new ParameterException(spec.commandLine(), "Give only one of --header and --no-header");
        }
        if (inputs.indexOf(Inputs.STDIN) != inputs.lastIndexOf(Inputs.STDIN)) {
            throw new ParameterException(spec.commandLine(), "Give - only once, as stdin can be read only once");
        }
        csv.useThreads(threads.count());
        Location target = checkedOutput();
        try (LocalCopies copies = new LocalCopies()) {
            try {
                RowSource source = new PartitionedSource(Inputs.of(inputs, copies), declared, csv);
                source.notes().forEach(note -> tell(copies.withOriginalNames(note)));
                Importer.write(source, target, options);
                tell("Wrote " + Messages.count(source.rowCount(), "row") + " of "
                        + Messages.count(source.schema().size(), "column") + " to " + output);
            } catch (StaffaException e) {
                throw new StaffaException(copies.withOriginalNames(String.valueOf(e.getMessage())), e);
            }
        }
        return 0;
    }

    private DeclaredColumns declaredColumns() {
        String text = schema;
        return text == null ? DeclaredColumns.NONE : checked("--schema", () -> new DeclaredColumns(Schema.parse(text)));
    }

    private WriterOptions writerOptions() {
        WriterOptions options = WriterOptions.defaults().threads(threads.count());
        if (overwrite) {
            options = options.overwrite();
        }
        if (sortKey != null) {
            options = with(options, "--sort-by", sortKey, WriterOptions::sortBy);
        }
        for (String index : indexes) {
            options = with(options, "--index", index, WriterOptions::index);
        }
        for (String group : columnGroups) {
            options = with(options, "--column-group", group, WriterOptions::columnGroup);
        }
        if (blockletRows != null) {
            options = with(options, "--blocklet-rows", blockletRows, WriterOptions::blockletRows);
        }
        return options;
    }

    private <T> WriterOptions with(
            WriterOptions options, String name, T value, BiFunction<WriterOptions, T, WriterOptions> setter) {
        return checked(name, () -> setter.apply(options, value));
    }

    /** Makes a value that cannot be parsed a matter of wrong usage. */
    private <T> T checked(String option, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (StaffaException e) {
            throw new ParameterException(spec.commandLine(), option + ": " + e.getMessage(), e);
        }
    }

    private Location checkedOutput() {
        if (!output.toLowerCase(Locale.ROOT).endsWith(".staffa")) {
            throw new ParameterException(
                    spec.commandLine(),
                    "The output must be one file whose name ends in .staffa, not " + output
                            + ". Tables of several files are not supported");
        }
        Location target = Location.of(output);
        Optional<Storage.Entry> existing = target.stat();
        if (existing.isPresent() && existing.get().folder()) {
            throw new StaffaException(output + " is a folder, which is never replaced. Choose another name");
        }
        if (!overwrite && existing.isPresent()) {
            throw new StaffaException(output + " already exists. Give --overwrite to replace it");
        }
        return target;
    }

    private void tell(String message) {
        PrintWriter err = spec.commandLine().getErr();
        err.println(TerminalText.escape(message));
        err.flush();
    }
}
