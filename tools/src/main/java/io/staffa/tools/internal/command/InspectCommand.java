package io.staffa.tools.internal.command;

import io.staffa.convert.internal.printing.Json;
import io.staffa.convert.internal.storage.Location;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.internal.FileReader;
import io.staffa.table.Table;
import io.staffa.table.internal.query.CatalogTable;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.inspect.ChunkReport;
import io.staffa.tools.internal.inspect.FolderSummary;
import io.staffa.tools.internal.inspect.LayoutJson;
import io.staffa.tools.internal.inspect.LayoutText;
import io.staffa.tools.internal.inspect.page.Page;
import io.staffa.tools.internal.inspect.page.PageFile;
import io.staffa.tools.internal.sql.SqlOptions;
import io.staffa.tools.internal.storage.Locations;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** {@code staffa inspect}. */
@Command(
        name = "inspect",
        description =
                "Show a file's blocklets, key ranges, encodings, sizes, column groups and indexes; or the files and columns of a table or folder.")
public final class InspectCommand extends FileCommand {
    @Option(names = "--json", description = "Print one JSON object, with no value shortened.")
    boolean json;

    @Option(names = "--html", paramLabel = "OUT", description = "Draw the file on one self-contained web page.")
    @Nullable
    String html;

    @Option(
            names = "--where",
            paramLabel = "FILTER",
            description = "With --html, also draw the zones that this SQL filter skips.")
    @Nullable
    String where;

    @Option(names = "--overwrite", description = "With --html, replace OUT even if it is not an earlier page.")
    boolean overwrite;

    @Option(
            names = "--chunk",
            paramLabel = "COLUMN",
            description = "Print the dictionary and inverted index of a column in one blocklet.")
    @Nullable
    String chunk;

    @Option(names = "--blocklet", paramLabel = "N", description = "With --chunk, the blocklet; 0 by default.")
    @Nullable
    Integer blocklet;

    @Override
    void run(Location location, PrintWriter out) throws IOException {
        refuseIf(html == null && (where != null || overwrite), "--where and --overwrite need --html");
        refuseIf(html != null && (json || chunk != null), "--html goes with neither --json nor --chunk");
        refuseIf(chunk == null && blocklet != null, "--blocklet needs --chunk");
        if (location.isFolder()) {
            if (html != null || chunk != null) {
                throw new StaffaException(path + (location.isTable() ? " is a table" : " is a folder")
                        + ", and --html and --chunk show one file."
                        + " Name one of those that inspect lists without them");
            }
            try (Table table = version.open(location)) {
                print(FolderSummary.of(path, (CatalogTable) table), out);
            }
            return;
        }
        try (FileReader reader = location.openFile()) {
            if (html != null) {
                writePage(reader, Locations.of(html));
            } else if (chunk != null) {
                int number = Objects.requireNonNullElse(blocklet, 0);
                print(new ChunkReport(chunk, number, reader.inspector().chunk(chunk, number)), out);
            } else {
                print(reader, out);
            }
        }
    }

    private void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }

    private void writePage(FileReader reader, Location target) throws IOException {
        if (target.isFolder() || isInspectedFile(target)) {
            throw new StaffaException(target.name() + " is " + (target.isFolder() ? "a folder" : "the file to inspect")
                    + ". Name a file for the page");
        }
        target.requireOutsideTables();
        PageFile file = overwrite ? new PageFile(target, Storage.IfExists.REPLACE) : PageFile.sparingOtherFiles(target);
        file.write(Page.of(
                path, reader, where == null ? null : new Page.Where(where, SqlOptions.filter(where, reader.schema()))));
        spec.commandLine().getErr().println("Wrote " + TerminalText.escape(target.name()));
    }

    private boolean isInspectedFile(Location target) throws IOException {
        return (Location.isUri(path) || Location.isUri(target.name()))
                ? path.equals(target.name())
                : target.stat().isPresent() && Files.isSameFile(Path.of(path), Path.of(target.name()));
    }

    private void print(FolderSummary folder, PrintWriter out) throws IOException {
        if (json) {
            Json.printLine(folder.json(), out);
        } else {
            folder.print(out);
        }
    }

    private void print(ChunkReport report, PrintWriter out) throws IOException {
        if (json) {
            Json.printLine(report.json(), out);
        } else {
            report.print(out);
        }
    }

    private void print(FileReader reader, PrintWriter out) throws IOException {
        if (json) {
            Json.printLine(LayoutJson.of(path, reader), out);
        } else {
            new LayoutText(reader, reader.layout(), out).print(path);
        }
    }
}
