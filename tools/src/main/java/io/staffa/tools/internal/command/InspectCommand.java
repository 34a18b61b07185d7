package io.staffa.tools.internal.command;

import io.staffa.reader.StaffaReader;
import io.staffa.tools.internal.output.Json;
import io.staffa.tools.internal.storage.Location;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code staffa inspect}. */
@Command(
        name = "inspect",
        description =
                "Show a file's blocklets, key ranges, encodings, sizes, column groups and indexes; or a folder's files and columns.")
public final class InspectCommand extends FileCommand {
    @Option(names = "--json", description = "Print one JSON object, with no value shortened.")
    boolean json;

    @Override
    void run(Location location, PrintWriter out) throws IOException {
        if (location.isFolder()) {
            print(FolderSummary.of(location), out);
            return;
        }
        try (StaffaReader reader = location.openFile()) {
            print(reader, out);
        }
    }

    private void print(FolderSummary folder, PrintWriter out) throws IOException {
        if (json) {
            Json.printLine(folder.json(), out);
        } else {
            folder.print(out);
        }
    }

    private void print(StaffaReader reader, PrintWriter out) throws IOException {
        if (json) {
            Json.printLine(LayoutJson.of(path, reader), out);
        } else {
            new LayoutText(reader, reader.layout(), out).print(path);
        }
    }
}
