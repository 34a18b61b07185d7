package io.staffa.tools.internal.command;

import io.staffa.reader.StaffaReader;
import io.staffa.tools.internal.Progress;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.output.Figures;
import java.io.PrintWriter;
import picocli.CommandLine.Command;

/** {@code staffa verify}. */
@Command(name = "verify", description = "Check a file's checksums, statistics, order and indexes.")
public final class VerifyCommand extends FileCommand {
    @Override
    void run(StaffaReader reader, PrintWriter out) {
        try (Progress progress = Progress.start("Verifying", reader.rowCount())) {
            reader.verify(progress::update);
        }
        out.println(TerminalText.escape(path) + " is intact: " + Figures.count(reader.rowCount(), "row") + ", "
                + Figures.size(reader.ioStats().bytesTotal()));
    }
}
