package io.staffa.tools.internal.command;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.StaffaException;
import io.staffa.reader.IoStats;
import io.staffa.reader.StaffaReader;
import io.staffa.table.Table;
import io.staffa.tools.internal.Progress;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.output.Figures;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code staffa verify}. */
@Command(name = "verify", description = "Check every file's checksums, statistics, order and indexes.")
public final class VerifyCommand extends FileCommand {
    @Override
    void run(Location location, PrintWriter out) {
        if (!location.isFolder()) {
            // A table's file opens alone only as a file.
            try (StaffaReader reader = location.openFile()) {
                try (Progress progress = Progress.start("Verifying", reader.rowCount())) {
                    reader.verify(progress::update);
                }
                report(Figures.count(reader.rowCount(), "row"), reader.ioStats(), out);
            }
            return;
        }
        try (Table table = version.open(location)) {
            try (Progress progress = Progress.start("Verifying", table.rowCount())) {
                table.verify(progress::update);
            }
            List<String> unreferenced = table.unreferencedFiles();
            if (!unreferenced.isEmpty()) {
                throw new StaffaException(
                        "Version " + table.snapshot().orElseThrow().version() + " of " + path
                                + " is whole, but no version names " + String.join(", ", unreferenced)
                                + ". If a later manifest was lost, restore it from a copy before the table is changed."
                                + " If not, 'staffa vacuum --retain 0s' removes what is not named");
            }
            report(
                    Figures.count(table.rowCount(), "row") + " in " + Figures.count(table.fileCount(), "file"),
                    table.ioStats(),
                    out);
        }
    }

    private void report(String contents, IoStats io, PrintWriter out) {
        out.println(TerminalText.escape(path) + " is intact: " + contents + ", " + Figures.size(io.bytesTotal()));
    }
}
