package io.staffa.tools.internal.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** {@code staffa completion}. */
@Command(name = "completion", description = "Print a script that completes commands and options in bash.")
public final class CompletionCommand implements Callable<Integer> {
    private final Supplier<CommandLine> everyCommand;

    /** For the build, whose way of capturing stdout would mix in the JVM's messages. */
    @Option(names = "-o", hidden = true)
    @Nullable
    Path output;

    /** Creates the command, with a way to get a command line that knows all the others. */
    public CompletionCommand(Supplier<CommandLine> everyCommand) {
        this.everyCommand = everyCommand;
    }

    @Override
    public Integer call() throws IOException {
        CommandLine line = everyCommand.get();
        String script = AutoComplete.bash(line.getCommandName(), line);
        if (output == null) {
            line.getOut().print(script);
        } else {
            Files.writeString(output, script);
        }
        return ExitCode.OK;
    }
}
