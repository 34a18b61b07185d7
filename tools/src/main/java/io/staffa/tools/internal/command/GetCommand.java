package io.staffa.tools.internal.command;

import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.tools.internal.output.OutputColumn;
import java.io.IOException;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** {@code staffa get}. */
@Command(
        name = "get",
        description = "Print whole rows, by number or by sort key.",
        customSynopsis = "staffa get PATH (--row N... | --key V[,V]) [--format FORMAT]")
public final class GetCommand extends FileCommand {
    @Option(
            names = "--row",
            arity = "1..*",
            split = ",",
            paramLabel = "N",
            hideParamSyntax = true,
            description = "Row numbers, counted from 0 in file order.")
    long[] rows = {};

    @Option(
            names = "--key",
            paramLabel = "V[,V]",
            description = "Values of the first sort columns, as a line of CSV: an empty one is NULL.")
    @Nullable
    String key;

    @Mixin
    FormatOption output = new FormatOption();

    @Override
    public Integer call() throws IOException {
        if ((key == null) == (rows.length == 0)) {
            throw new ParameterException(spec.commandLine(), "Give either --row or --key");
        }
        return super.call();
    }

    @Override
    void run(StaffaReader reader, PrintWriter out) throws IOException {
        if (key == null) {
            output.format.print(reader.fetch(rows), out);
            return;
        }
        try (Result result =
                reader.scan().keyPrefix(KeyValues.parse(key, reader)).execute()) {
            output.format.print(result, OutputColumn.allOf(result.schema()), out);
        }
    }
}
