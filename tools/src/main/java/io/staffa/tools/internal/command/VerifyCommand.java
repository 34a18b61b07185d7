package io.staffa.tools.internal.command;

import io.staffa.reader.StaffaReader;
import io.staffa.table.DataFile;
import io.staffa.table.Table;
import io.staffa.tools.internal.Progress;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.output.Figures;
import io.staffa.tools.internal.storage.Location;
import java.io.PrintWriter;
import picocli.CommandLine.Command;

/** {@code staffa verify}. */
@Command(name = "verify", description = "Check every file's checksums, statistics, order and indexes.")
public final class VerifyCommand extends FileCommand {
    @Override
    void run(Location location, PrintWriter out) {
        try (Table table = location.openTable()) {
            verify(table, location);
            String files =
                    location.isFolder() ? " in " + Figures.count(table.files().size(), "file") : "";
            out.println(TerminalText.escape(path) + " is intact: " + Figures.count(table.rowCount(), "row") + files
                    + ", " + Figures.size(table.ioStats().bytesTotal()));
        }
    }

    private static void verify(Table table, Location location) {
        try (Progress progress = Progress.start("Verifying", table.rowCount())) {
            long checked = 0;
            for (DataFile file : table.files()) {
                try (StaffaReader reader = location.openFile(file)) {
                    long before = checked;
                    reader.verify(rows -> progress.update(before + rows));
                    checked += reader.rowCount();
                }
            }
        }
    }
}
