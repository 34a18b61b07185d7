package io.staffa.tools.internal.command;

import io.staffa.reader.StaffaReader;
import io.staffa.tools.internal.TerminalText;
import java.io.PrintWriter;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** {@code staffa schema}. */
@Command(name = "schema", description = "Print a file's columns and types, as import --schema takes them.")
public final class SchemaCommand extends FileCommand {
    @Override
    void run(StaffaReader reader, PrintWriter out) {
        out.println(reader.schema().fields().stream()
                .map(field -> TerminalText.escape(field.toString()))
                .collect(Collectors.joining(",\n")));
    }
}
