package io.staffa.tools.internal.service;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.SortColumn;
import io.staffa.service.internal.net.Access;
import io.staffa.service.internal.node.HttpPort;
import io.staffa.service.internal.node.Node;
import io.staffa.service.internal.node.NodeSettings;
import io.staffa.service.internal.tables.ServedTable;
import io.staffa.service.internal.tables.Source;
import io.staffa.service.internal.tables.View;
import io.staffa.tools.internal.OrderlyExit;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.command.Port;
import io.staffa.tools.internal.output.Figures;
import io.staffa.tools.internal.storage.Locations;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code staffa serve}. */
@Command(name = "serve", description = "Answer Redis clients from tables or files: what is near, and rows by key.")
public final class ServeCommand implements Callable<Integer> {

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(
            paramLabel = "NAME=PATH",
            description = "A table, folder or file, and the name that clients know it by.")
    List<String> tables = new ArrayList<>();

    @Option(
            names = "--key",
            paramLabel = "NAME=COLUMNS",
            description = {
                "The columns that name a table's rows, as in shops=id. Repeatable.",
                "By default, the key that staffa follow recorded, a column named id, the sort key, or the first column."
            })
    Map<String, String> keys = new LinkedHashMap<>();

    @Option(
            names = "--port",
            converter = Port.class,
            paramLabel = "N",
            description = "The port for Redis clients; 6379 by default, and 0 for any.")
    int port = NodeSettings.DEFAULT_PORT;

    @Option(
            names = "--http-port",
            converter = Port.class,
            paramLabel = "N",
            description =
                    "The port of the page, /metrics and /health. By default it is 1000 above --port, or any if that is taken.")
    @Nullable
    Integer httpPort;

    @Option(names = "--no-http", description = "Serve no page, metrics or health check.")
    boolean hasNoHttp;

    @Option(names = "--max-connections", paramLabel = "N", description = "The most clients at once; 2048 by default.")
    int mostConnections = NodeSettings.DEFAULT_CONNECTIONS;

    @Option(
            names = "--time-limit",
            paramLabel = "MS",
            description = "The longest that a request may take; 5000 ms by default.")
    long timeLimit = NodeSettings.DEFAULT_TIME_LIMIT.toMillis();

    @Mixin
    AccessOptions accessOptions = new AccessOptions();

    @Mixin
    ClusterOptions clusterOptions = new ClusterOptions();

    @Override
    public Integer call() {
        require(!tables.isEmpty() || clusterOptions.joinsCluster(), "Name a table to serve, as NAME=PATH");
        require(mostConnections > 0, "--max-connections must be 1 or more");
        require(timeLimit > 0 && timeLimit <= Integer.MAX_VALUE, "--time-limit must be 1 to " + Integer.MAX_VALUE);
        HttpPort http = chosenHttpPort();
        Access access = accessOptions.toAccess();
        NodeSettings settings = new NodeSettings(
                sources(spec, tables, keys),
                access,
                port,
                mostConnections,
                Duration.ofMillis(timeLimit),
                clusterOptions.toMembership(access),
                http);
        OrderlyExit.during(() -> {
            try (Node node = new Node(settings)) {
                PrintWriter err = spec.commandLine().getErr();
                node.tables().all().forEach(table -> err.println(TerminalText.escape(describe(table))));
                node.pageUrl().ifPresent(url -> err.println("The node's page is at " + url));
                err.println("Ready for Redis clients on " + access.address().getHostAddress() + ":" + node.port());
                new CountDownLatch(1).await();
            } catch (InterruptedException stopped) {
                // That is how a node ends.
            }
        });
        return ExitCode.OK;
    }

    private @Nullable HttpPort chosenHttpPort() {
        if (httpPort == null) {
            return hasNoHttp ? null : HttpPort.beside(port);
        }
        require(!hasNoHttp, "Give --http-port or --no-http, not both");
        return HttpPort.exactly(httpPort);
    }

    /** Reads tables as NAME=PATH, with their keys by name. */
    static List<Source> sources(CommandSpec spec, List<String> tables, Map<String, String> keys) {
        Map<String, Source> sources = new LinkedHashMap<>();
        for (String table : tables) {
            int equals = table.indexOf('=');
            require(spec, equals > 0 && equals + 1 < table.length(), "Give a table as NAME=PATH, not " + table);
            String name = table.substring(0, equals);
            Location location = Locations.of(table.substring(equals + 1));
            List<String> key = keys.containsKey(name)
                    ? SortColumn.parseList(keys.get(name)).stream()
                            .map(SortColumn::name)
                            .toList()
                    : List.of();
            require(
                    spec,
                    sources.put(name, new Source(name, location.storage(), location.name(), key)) == null,
                    "Two tables are named " + name);
        }
        keys.keySet()
                .forEach(name ->
                        require(spec, sources.containsKey(name), "--key names " + name + ", which is not served"));
        return List.copyOf(sources.values());
    }

    private static String describe(ServedTable table) {
        try (View view = table.viewIfOpen()) {
            return table.source().name() + ": "
                    + (view == null
                            ? "waiting for its first commit"
                            : Figures.count(view.table().rowCount(), "row") + ", by the key "
                                    + String.join(", ", view.members().columns())
                                    + (view.geometry() == null
                                            ? ", with no places"
                                            : ", with places in " + view.geometry()));
        }
    }

    private void require(boolean holds, String message) {
        require(spec, holds, message);
    }

    private static void require(CommandSpec spec, boolean holds, String message) {
        if (!holds) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}
