package io.staffa.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.tools.internal.Failures;
import io.staffa.tools.internal.OrderlyExit;
import io.staffa.tools.internal.StrictOutput;
import io.staffa.tools.internal.command.CompletionCommand;
import io.staffa.tools.internal.command.DemoCommand;
import io.staffa.tools.internal.command.ExportCommand;
import io.staffa.tools.internal.command.GetCommand;
import io.staffa.tools.internal.command.HeadCommand;
import io.staffa.tools.internal.command.HistoryCommand;
import io.staffa.tools.internal.command.ImportCommand;
import io.staffa.tools.internal.command.InspectCommand;
import io.staffa.tools.internal.command.JoinCommand;
import io.staffa.tools.internal.command.QueryCommand;
import io.staffa.tools.internal.command.SchemaCommand;
import io.staffa.tools.internal.command.VerifyCommand;
import io.staffa.tools.internal.editing.AlterCommand;
import io.staffa.tools.internal.editing.CompactCommand;
import io.staffa.tools.internal.editing.DeleteCommand;
import io.staffa.tools.internal.editing.IndexCommand;
import io.staffa.tools.internal.editing.RestoreCommand;
import io.staffa.tools.internal.editing.VacuumCommand;
import io.staffa.tools.internal.output.Stdout;
import io.staffa.tools.internal.service.ClusterCommand;
import io.staffa.tools.internal.service.FollowCommand;
import io.staffa.tools.internal.service.ServeCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code staffa} command. */
public final class Main {
    private static final List<String> COMMANDS = List.of(
            "demo",
            "import",
            "export",
            "query",
            "join",
            "inspect",
            "schema",
            "head",
            "get",
            "verify",
            "history",
            "delete",
            "restore",
            "alter",
            "compact",
            "vacuum",
            "index",
            "follow",
            "serve",
            "cluster",
            "completion");

    private final PrintWriter out;
    private final PrintWriter err;

    private Main(OutputStream out, OutputStream err) {
        this.out = new Stdout(new StrictOutput(out));
        this.err = new PrintWriter(err, true, UTF_8);
    }

    /** Runs a command and exits with its code. */
    public static void main(String[] arguments) {
        int code = run(List.of(arguments), new FileOutputStream(FileDescriptor.out), System.err);
        OrderlyExit.reported();
        System.exit(code);
    }

    /**
     * Runs a command in this process. Data goes to {@code out} and messages to {@code err}, both in UTF-8.
     *
     * @return 0 if it is done, 1 if it failed, and 2 for wrong usage
     */
    public static int run(List<String> arguments, OutputStream out, OutputStream err) {
        Main main = new Main(out, err);
        try {
            return main.execute(withCommentsAsSql(withHelpAsOption(arguments)));
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            return Failures.report(e, main.err);
        } finally {
            main.err.flush();
        }
    }

    /** Reads {@code help import} as {@code import --help}. */
    private static List<String> withHelpAsOption(List<String> arguments) {
        return arguments.indexOf("help") == 0
                ? Stream.concat(arguments.stream().skip(1), Stream.of("--help")).toList()
                : arguments;
    }

    /** A query that starts with a comment would pass for an option. */
    private static List<String> withCommentsAsSql(List<String> arguments) {
        return arguments.indexOf("query") == 0
                ? arguments.stream()
                        .map(word -> word.startsWith("--") && word.contains("\n") ? " " + word : word)
                        .toList()
                : arguments;
    }

    private int execute(List<String> arguments) {
        CommandLine line = commandLine(arguments);
        ParseResult parsed = line.parseArgs(arguments.toArray(new String[0]));
        if (!parsed.hasSubcommand() && !parsed.isUsageHelpRequested() && !parsed.isVersionHelpRequested()) {
            line.usage(err);
            return ExitCode.USAGE;
        }
        try {
            int exitCode = line.getExecutionStrategy().execute(parsed);
            out.flush();
            return exitCode;
        } catch (ExecutionException e) {
            return Failures.report(e.getCause() == null ? e : e.getCause(), err);
        }
    }

    private CommandLine commandLine(List<String> arguments) {
        CommandSpec root = CommandSpec.create()
                .name("staffa")
                .version("staffa " + Main.class.getPackage().getImplementationVersion())
                .addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .scopeType(ScopeType.INHERIT)
                        .description("Show this help.")
                        .build())
                .addOption(OptionSpec.builder("--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
        root.usageMessage().description("Write, inspect and query sorted, indexed columnar files.");
        root.usageMessage().footer("%nTry 'staffa demo' first. 'staffa help COMMAND' lists a command's options.");
        CommandLine line = new CommandLine(root);
        // Reflecting on every command would slow each lookup.
        boolean named = !arguments.isEmpty() && COMMANDS.contains(arguments.get(0));
        for (String name : named ? arguments.subList(0, 1) : COMMANDS) {
            line.addSubcommand(name, command(name));
        }
        return line.setOut(out).setErr(err).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    private Object command(String name) {
        return switch (name) {
            case "demo" -> new DemoCommand(this::execute);
            case "import" -> new ImportCommand();
            case "export" -> new ExportCommand();
            case "query" -> new QueryCommand();
            case "join" -> new JoinCommand();
            case "inspect" -> new InspectCommand();
            case "schema" -> new SchemaCommand();
            case "head" -> new HeadCommand();
            case "get" -> new GetCommand();
            case "verify" -> new VerifyCommand();
            case "history" -> new HistoryCommand();
            case "delete" -> new DeleteCommand();
            case "restore" -> new RestoreCommand();
            case "alter" -> new AlterCommand();
            case "compact" -> new CompactCommand();
            case "vacuum" -> new VacuumCommand();
            case "index" -> new IndexCommand();
            case "follow" -> new FollowCommand();
            case "serve" -> new ServeCommand();
            case "cluster" -> new ClusterCommand();
            case "completion" -> new CompletionCommand(() -> commandLine(List.of()));
            default -> throw new IllegalArgumentException(name);
        };
    }
}
