package io.staffa.tools.internal.command;

import io.staffa.tools.internal.output.OutputFormat;
import picocli.CommandLine.Option;

/** The option of every command that prints rows. */
final class FormatOption {
    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv, json or jsonl.")
    OutputFormat format = OutputFormat.TABLE;
}
