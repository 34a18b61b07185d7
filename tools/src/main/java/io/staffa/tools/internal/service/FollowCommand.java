package io.staffa.tools.internal.service;

import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.staffa.convert.internal.storage.Location;
import io.staffa.format.StaffaException;
import io.staffa.service.internal.follow.FollowSettings;
import io.staffa.service.internal.follow.Follower;
import io.staffa.service.internal.follow.PostgresAddress;
import io.staffa.service.internal.monitor.Monitor;
import io.staffa.service.internal.net.Access;
import io.staffa.tools.internal.OrderlyExit;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.command.LayoutOptions;
import io.staffa.tools.internal.command.Port;
import io.staffa.tools.internal.storage.Locations;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code staffa follow}. */
@Command(name = "follow", description = "Copy a PostgreSQL table, and keep the copy up to date.")
public final class FollowCommand implements Callable<Integer> {
    private static final int FIRST_HTTP_PORT = 9480;
    private static final int LAST_HTTP_PORT = 9499;
    private static final Set<String> OPTIONS_OF_DROP = Set.of("--drop", "--table", "--output", "--slot", "--debug");
    private static final Set<String> OPTIONS_OF_PORT = Set.of("--bind", "--tls-cert", "--tls-key");

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(
            paramLabel = "URL",
            description = "As in postgresql://USER@HOST:PORT/DB. A password comes from PGPASSWORD or ~/.pgpass.")
    String url = "";

    @Option(
            names = "--table",
            required = true,
            paramLabel = "SCHEMA.NAME",
            description = "The table to follow, as SQL would name it.")
    String table = "";

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "TABLE",
            description = "The table to write.")
    String output = "";

    @Option(names = "--once", description = "Stop on catching up. The slot stays, for the next run.")
    boolean once;

    @Option(names = "--drop", description = "Only remove the slot and the publication from PostgreSQL.")
    boolean drop;

    @Option(
            names = "--slot",
            paramLabel = "NAME",
            description = "Name the slot and the publication staffa_NAME. By default the two tables' names decide.")
    @Nullable
    String slot;

    @Option(
            names = "--as-text",
            paramLabel = "COLUMN",
            description = "Keep a column as PostgreSQL's text, which holds any value. Repeatable.")
    List<String> asText = new ArrayList<>();

    @Option(names = "--skip-column", paramLabel = "COLUMN", description = "Leave a column out. Repeatable.")
    List<String> skipped = new ArrayList<>();

    @Option(
            names = "--http-port",
            converter = Port.class,
            paramLabel = "N",
            description = "The port of /metrics and /health, or 0 for any. By default the first that is free from "
                    + FIRST_HTTP_PORT + ", and none with --once.")
    @Nullable
    Integer httpPort;

    /** Known only to be refused, as the error for an unknown option would print its value. */
    @Option(names = "--password", arity = "0..1", hidden = true)
    @Nullable
    String password;

    @Mixin
    LayoutOptions layout = new LayoutOptions();

    @Mixin
    AccessOptions accessOptions = new AccessOptions();

    @Override
    public Integer call() {
        refuseIf(password != null, "Give a password in PGPASSWORD or ~/.pgpass, where other users cannot see it");
        refuseIf(output.isEmpty(), "The output has no name");
        refuseIf(
                output.toLowerCase(Locale.ROOT).endsWith(".staffa"),
                "A follower writes a table, whose name does not end in .staffa");
        boolean listens = httpPort != null || !(once || drop);
        for (OptionSpec given : spec.commandLine().getParseResult().matchedOptions()) {
            String name = given.longestName();
            refuseIf(drop && !OPTIONS_OF_DROP.contains(name), "--drop does not go with " + name);
            refuseIf(!listens && OPTIONS_OF_PORT.contains(name), "With --once, " + name + " needs --http-port");
        }
        PrometheusRegistry metrics = new PrometheusRegistry();
        Follower follower = new Follower(settings(), metrics, this::say);
        follower.layout().ifPresent(kept -> layout.requireFollowable(kept, output));
        OrderlyExit.during(() -> {
            try (Monitor monitor = listens ? monitor(metrics, follower) : null) {
                if (monitor != null) {
                    say("Metrics are at " + monitor.url() + "metrics");
                }
                if (drop) {
                    follower.drop();
                } else {
                    follower.run();
                }
            } catch (InterruptedException stopped) {
                // That is how a follower ends.
            }
        });
        return ExitCode.OK;
    }

    private void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }

    private FollowSettings settings() {
        PostgresAddress address;
        try {
            address = new PostgresAddress(url, System.getenv());
        } catch (StaffaException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
        Location location = Locations.of(output);
        return new FollowSettings(
                address,
                table,
                location.storage(),
                location.name(),
                layout.forTable(),
                slot,
                Set.copyOf(asText),
                Set.copyOf(skipped),
                once);
    }

    private Monitor monitor(PrometheusRegistry metrics, Follower follower) {
        Access access = accessOptions.toAccess();
        for (int port = httpPort == null ? FIRST_HTTP_PORT : httpPort; ; port++) {
            try {
                return new Monitor(access, port, metrics, follower::problem);
            } catch (StaffaException taken) {
                if (httpPort != null || port == LAST_HTTP_PORT) {
                    throw taken;
                }
            }
        }
    }

    private void say(String line) {
        spec.commandLine().getErr().println(TerminalText.escape(line));
    }
}
