package io.staffa.tools.internal.command;

import io.staffa.convert.internal.storage.Location;
import io.staffa.reader.Result;
import io.staffa.table.Table;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** {@code staffa head}. */
@Command(name = "head", description = "Print the first rows.")
public final class HeadCommand extends FileCommand {
    @Option(
            names = {"-n", "--rows"},
            paramLabel = "N",
            description = "How many rows; 10 by default.")
    long rows = 10;

    @Mixin
    RowOutput output = new RowOutput();

    @Override
    void run(Location location, PrintWriter out) throws IOException {
        if (rows < 0) {
            throw new ParameterException(spec.commandLine(), "--rows must be 0 or more, not " + rows);
        }
        output.check();
        try (Table table = version.open(location);
                Result result = table.scan().limit(rows).execute()) {
            output.write(result);
        }
    }
}
