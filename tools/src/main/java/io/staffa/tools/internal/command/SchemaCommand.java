package io.staffa.tools.internal.command;

import io.staffa.convert.internal.storage.Location;
import io.staffa.table.Table;
import io.staffa.tools.internal.TerminalText;
import java.io.PrintWriter;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** {@code staffa schema}. */
@Command(name = "schema", description = "Print the columns and types, as import --schema takes them.")
public final class SchemaCommand extends FileCommand {
    @Override
    void run(Location location, PrintWriter out) {
        try (Table table = version.open(location)) {
            out.println(table.schema().fields().stream()
                    .map(field -> TerminalText.escape(field.toString()))
                    .collect(Collectors.joining(",\n")));
        }
    }
}
