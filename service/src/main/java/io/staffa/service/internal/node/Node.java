package io.staffa.service.internal.node;

import static java.util.Objects.requireNonNull;

import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.staffa.format.StaffaException;
import io.staffa.service.internal.cluster.Membership;
import io.staffa.service.internal.commands.Commands;
import io.staffa.service.internal.commands.Standing;
import io.staffa.service.internal.commands.Subscriptions;
import io.staffa.service.internal.monitor.Monitor;
import io.staffa.service.internal.net.RespServer;
import io.staffa.service.internal.page.Page;
import io.staffa.service.internal.tables.ServedTables;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A read-only server of some tables. It keeps no state but its caches. */
public final class Node implements AutoCloseable {
    private final long startNanos = System.nanoTime();
    private final Subscriptions subscriptions = new Subscriptions();
    private final RequestCounts requests = new RequestCounts();
    private final Lags lags = new Lags();
    private final NodeSettings settings;
    private final ServedTables tables;
    private final @Nullable Membership cluster;
    private @Nullable RespServer server;
    private @Nullable Monitor monitor;
    private volatile boolean hasStarted;

    /** Opens the tables, and listens. */
    public Node(NodeSettings settings) {
        this.settings = settings;
        tables = new ServedTables(this::announce);
        cluster = settings.cluster();
        try {
            settings.tables().forEach(tables::putOrFail);
            tables.all().forEach(lags::note);
            Commands commands = new Commands(
                    tables,
                    subscriptions,
                    cluster == null ? Standing.ALONE : cluster,
                    settings.access().password(),
                    settings.timeLimit(),
                    requests);
            if (cluster != null) {
                cluster.commands().forEach(commands::add);
                cluster.prepare(tables);
            }
            server = new RespServer(settings.access(), settings.port(), settings.mostConnections(), commands);
            // Clients are being answered while this loads its classes.
            HttpPort httpPort = settings.httpPort();
            monitor = httpPort == null ? null : monitorOn(httpPort);
            if (cluster != null) {
                cluster.join(tables, server.port());
                tables.all().forEach(lags::note);
            }
            hasStarted = true;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public int port() {
        return requireNonNull(server).port();
    }

    /** Returns the address of its page, if it has one. */
    public Optional<String> pageUrl() {
        return Optional.ofNullable(monitor).map(Monitor::url);
    }

    public ServedTables tables() {
        return tables;
    }

    @Override
    public void close() {
        if (cluster != null) {
            cluster.close();
        }
        if (server != null) {
            server.close();
        }
        if (monitor != null) {
            monitor.close();
        }
        tables.close();
    }

    private void announce(String name, long version) {
        subscriptions.announce(name, version);
        Optional.ofNullable(tables.get(name)).ifPresent(lags::note);
    }

    private Monitor monitorOn(HttpPort port) {
        PrometheusRegistry metrics = new PrometheusRegistry();
        metrics.register((MultiCollector) () -> NodeMetrics.of(status()));
        try {
            return new Monitor(
                    settings.access(),
                    port.number(),
                    metrics,
                    () -> hasStarted ? status().problem() : Optional.of("This node is starting"),
                    Page.routes(() -> NodeReport.of(status()), tables, settings.timeLimit(), requests));
        } catch (StaffaException taken) {
            if (port.isRequired()) {
                throw taken;
            }
            return monitorOn(HttpPort.exactly(0));
        }
    }

    private NodeStatus status() {
        Instant now = Instant.now();
        Runtime jvm = Runtime.getRuntime();
        return new NodeStatus(
                Duration.ofNanos(System.nanoTime() - startNanos),
                port(),
                requireNonNull(server).connections(),
                settings.mostConnections(),
                jvm.totalMemory() - jvm.freeMemory(),
                jvm.maxMemory(),
                tables.all().stream()
                        .map(table -> TableStatus.of(table, lags, now))
                        .toList(),
                requests.totals(),
                cluster);
    }
}
