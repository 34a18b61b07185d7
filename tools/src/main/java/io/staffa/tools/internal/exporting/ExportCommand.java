package io.staffa.tools.internal.exporting;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Scan;
import io.staffa.reader.StaffaReader;
import io.staffa.table.DataFile;
import io.staffa.table.Table;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.ThreadsOption;
import io.staffa.tools.internal.output.Figures;
import io.staffa.tools.internal.sql.SqlOptions;
import io.staffa.tools.internal.storage.Location;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code staffa export}. */
@Command(
        name = "export",
        description = "Write rows as CSV, JSON Lines, GeoJSON, Parquet or Arrow.",
        sortOptions = false)
public final class ExportCommand implements Callable<Integer> {
    private static final int BUFFER_BYTES = 1 << 16;

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(paramLabel = "PATH", description = "A Staffa file, table or folder, as a path or a URI.")
    String path = "";

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description =
                    "The file to write, as a path or a URI that ends in .csv, .jsonl, .geojson, .parquet or .arrow.")
    String output = "";

    @Option(names = "--where", paramLabel = "FILTER", description = "Only the rows that match, as in \"b > 3\".")
    @Nullable
    String filter;

    @Option(names = "--columns", paramLabel = "COLUMNS", description = "Only these columns or fields, as in a,pos.x.")
    @Nullable
    String columns;

    @Option(names = "--overwrite", description = "Replace the output, once the new file is whole.")
    boolean overwrite;

    @Mixin
    ThreadsOption threads = new ThreadsOption();

    @Override
    public Integer call() throws IOException {
        ExportFormat format = ExportFormat.ofFile(output)
                .orElseThrow(() -> new ParameterException(
                        spec.commandLine(),
                        "The output's name must end in one of " + ExportFormat.endings() + ", unlike " + output));
        int threadCount = threads.count();
        Location target = checkedOutput();
        try (Table table = Location.of(path).openTable()) {
            CountedRows rows =
                    new CountedRows(scan(table).threads(threadCount).execute(), filter == null ? table.rowCount() : -1);
            try (rows) {
                write(rows, () -> metadata(table), format, target);
            }
            report(rows, format);
        }
        return ExitCode.OK;
    }

    private Scan scan(Table table) {
        Scan scan = table.scan();
        if (filter != null) {
            scan = scan.filter(SqlOptions.filter(filter, table.schema()));
        }
        return columns == null ? scan : scan.select(SqlOptions.columns(columns, table.schema()));
    }

    /** A table gives all its files the same metadata. */
    private Map<String, String> metadata(Table table) {
        List<DataFile> files = table.files(Filter.all());
        if (files.isEmpty()) {
            return Map.of();
        }
        try (StaffaReader first = Location.of(path).openFile(files.get(0))) {
            return first.metadata();
        }
    }

    private Location checkedOutput() {
        Location target = Location.of(output);
        Optional<Storage.Entry> existing = target.stat();
        if (existing.isPresent() && (existing.get().folder() || !overwrite)) {
            throw new StaffaException(output
                    + (existing.get().folder()
                            ? " is a folder, which is never replaced. Choose another name"
                            : " already exists. Give --overwrite to replace it"));
        }
        target.requireOutsideTables();
        return target;
    }

    private void write(CountedRows rows, Supplier<Map<String, String>> metadata, ExportFormat format, Location target)
            throws IOException {
        Storage.IfExists ifExists = overwrite ? Storage.IfExists.REPLACE : Storage.IfExists.FAIL;
        try (OutputFile file = target.storage().create(target.name(), ifExists)) {
            OutputStream out = new BufferedOutputStream(streamTo(file), BUFFER_BYTES);
            format.write(rows, metadata, out);
            out.flush();
            file.publish();
        }
    }

    private void report(CountedRows rows, ExportFormat format) {
        if (format == ExportFormat.CSV && rows.emptyRows() > 0) {
            tell(output + " has " + Figures.count(rows.emptyRows(), "row")
                    + " of only empty cells, which import skips unless it is given --keep-empty-rows");
        }
        tell("Wrote " + Figures.count(rows.rows(), "row") + " of "
                + Figures.count(rows.schema().size(), "column") + " to " + output);
    }

    private void tell(String message) {
        spec.commandLine().getErr().println(TerminalText.escape(message));
    }

    private static OutputStream streamTo(OutputFile file) {
        return new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                file.write(bytes, offset, length);
            }
        };
    }
}
