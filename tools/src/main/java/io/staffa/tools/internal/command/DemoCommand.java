package io.staffa.tools.internal.command;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.StaffaException;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.output.Figures;
import io.staffa.tools.internal.storage.Locations;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code staffa demo}. */
@Command(name = "demo", description = "Generate a sample, import it, inspect it and query it.")
public final class DemoCommand implements Callable<Integer> {
    private static final String DEFAULT_FOLDER = "staffa-demo";

    private final ToIntFunction<List<String>> staffa;

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "FOLDER",
            description = "A new folder for the sample; by default staffa-demo, numbered if that is taken.")
    @Nullable
    String chosenFolder;

    @Option(names = "--rows", paramLabel = "N", description = "The sample's rows; 500000 by default.")
    int rows = 500_000;

    /** Creates the command, with a way to run the others that returns their exit code. */
    public DemoCommand(ToIntFunction<List<String>> staffa) {
        this.staffa = staffa;
    }

    @Override
    public Integer call() throws IOException {
        if (rows < 1) {
            throw new ParameterException(spec.commandLine(), "--rows must be 1 or more, not " + rows);
        }
        PrintWriter out = spec.commandLine().getOut();
        String folder = newFolder();
        Location csv = Locations.of(folder + "/orders.csv");
        long bytes = SampleOrders.write(csv, rows);
        out.println("Generated " + Figures.count(rows, "order") + " in " + TerminalText.escape(csv.name()) + " ("
                + Figures.size(bytes) + ").");
        for (List<String> step : steps(csv.name(), folder + "/orders.staffa")) {
            String words = step.stream().map(DemoCommand::shellWord).collect(Collectors.joining(" "));
            out.println("\n$ staffa " + TerminalText.escape(words));
            out.flush();
            int exitCode = staffa.applyAsInt(step);
            if (exitCode != ExitCode.OK) {
                return exitCode;
            }
        }
        return ExitCode.OK;
    }

    private static List<List<String>> steps(String csv, String file) {
        String from = " FROM '" + file.replace("'", "''") + "' WHERE city = 'Oban'";
        return List.of(
                List.of("import", csv, "-o", file, "--sort-by", "city,day,product"),
                List.of("inspect", file),
                List.of("get", file, "--key", "Oban,2024-06-21,tent", "--format", "jsonl"),
                List.of(
                        "query",
                        "SELECT count(*), sum(quantity), max(price)" + from
                                + " AND day BETWEEN DATE '2024-06-01' AND DATE '2024-06-30' AND product = 'tent'",
                        "--explain"));
    }

    private String newFolder() {
        String folder = chosenFolder == null ? freeFolder().toString() : chosenFolder;
        if (Locations.of(folder).stat().isPresent()) {
            throw new StaffaException(folder + " exists. Name a new folder for the demo");
        }
        return folder.endsWith("/") ? folder.substring(0, folder.length() - 1) : folder;
    }

    private static Path freeFolder() {
        Path folder = Path.of(DEFAULT_FOLDER);
        for (int number = 2; Files.exists(folder, LinkOption.NOFOLLOW_LINKS); number++) {
            folder = Path.of(DEFAULT_FOLDER + "-" + number);
        }
        return folder;
    }

    private static String shellWord(String word) {
        if (word.matches("[\\w./,-]+")) {
            return word;
        }
        return word.matches("[^\"$`\\\\!]*") ? '"' + word + '"' : "'" + word.replace("'", "'\\''") + "'";
    }
}
