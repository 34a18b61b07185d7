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
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    @Option(
            names = "--serve",
            description = "Then add a made-up town, and serve it all to Redis clients and a browser.")
    boolean serves;

    @Option(
            names = "--port",
            converter = Port.class,
            paramLabel = "N",
            description = "With --serve, the port for Redis clients; 6379 by default.")
    @Nullable
    Integer port;

    /** Creates the command, with a way to run the others that returns their exit code. */
    public DemoCommand(ToIntFunction<List<String>> staffa) {
        this.staffa = staffa;
    }

    @Override
    public Integer call() throws IOException {
        if (rows < 1) {
            throw new ParameterException(spec.commandLine(), "--rows must be 1 or more, not " + rows);
        }
        if (port != null && !serves) {
            throw new ParameterException(spec.commandLine(), "--port needs --serve");
        }
        PrintWriter out = spec.commandLine().getOut();
        String folder = newFolder();
        Location csv = Locations.of(folder + "/orders.csv");
        long bytes = SampleOrders.write(csv, rows);
        out.println("Generated " + Figures.count(rows, "order") + " in " + TerminalText.escape(csv.name()) + " ("
                + Figures.size(bytes) + ").");
        int exitCode = run(steps(csv.name(), folder + "/orders.staffa"));
        return serves && exitCode == ExitCode.OK ? serve(folder) : exitCode;
    }

    private int serve(String folder) {
        PrintWriter out = spec.commandLine().getOut();
        SampleTown.writeShops(Locations.of(folder + "/shops.csv"));
        SampleTown.writeDistricts(Locations.of(folder + "/districts.csv"));
        out.println("\nGenerated " + Figures.count(SampleTown.SHOPS, "shop") + " and "
                + Figures.count(SampleTown.DISTRICTS, "district") + ".");
        int exitCode =
                run(List.of(importOfPlaces(folder + "/shops", "place"), importOfPlaces(folder + "/districts", "area")));
        if (exitCode != ExitCode.OK) {
            return exitCode;
        }
        List<String> serve = new ArrayList<>(List.of("serve"));
        Stream.of("shops", "districts", "orders")
                .forEach(name -> serve.add(name + "=" + folder + "/" + name + ".staffa"));
        if (port != null) {
            serve.addAll(List.of("--port", port.toString()));
        }
        out.println("\nOnce the node is ready, open its page, or try this in another terminal. Ctrl-C stops the node.");
        out.println("  redis-cli " + (port == null ? "" : "-p " + (port == 0 ? "PORT" : port) + " ")
                + "GEOSEARCH shops FROMLONLAT "
                + SampleTown.LONGITUDE + " " + SampleTown.LATITUDE
                + " NEAREST 3 m WHERE category = cafe WITHDIST WITHCOLUMNS 1 name");
        return run(List.of(serve));
    }

    private static List<String> importOfPlaces(String stem, String column) {
        return List.of(
                "import",
                stem + ".csv",
                "-o",
                stem + ".staffa",
                "--schema",
                column + " GEOMETRY",
                "--sort-by",
                "kd(" + column + ")",
                "--index",
                "hash:id");
    }

    /** Shows and runs commands until one fails. */
    private int run(List<List<String>> steps) {
        PrintWriter out = spec.commandLine().getOut();
        for (List<String> step : steps) {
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
                        "SELECT monthname(day) AS month, sum(quantity * price) AS sales" + from
                                + " GROUP BY 1 ORDER BY 2 DESC LIMIT 3"),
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
        if (word.matches("[\\w./,=:-]+")) {
            return word;
        }
        return word.matches("[^\"$`\\\\!]*") ? '"' + word + '"' : "'" + word.replace("'", "'\\''") + "'";
    }
}
