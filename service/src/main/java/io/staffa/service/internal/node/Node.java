package io.staffa.service.internal.node;

import static java.util.Objects.requireNonNull;

import io.staffa.service.internal.cluster.Membership;
import io.staffa.service.internal.commands.Commands;
import io.staffa.service.internal.commands.Standing;
import io.staffa.service.internal.commands.Subscriptions;
import io.staffa.service.internal.net.RespServer;
import io.staffa.service.internal.tables.ServedTables;
import org.jspecify.annotations.Nullable;

/** A read-only server of some tables. It keeps no state but its caches. */
public final class Node implements AutoCloseable {
    private final ServedTables tables;
    private final @Nullable Membership cluster;
    private @Nullable RespServer server;

    /** Opens the tables, and listens. */
    public Node(NodeSettings settings) {
        Subscriptions subscriptions = new Subscriptions();
        tables = new ServedTables(subscriptions::announce);
        cluster = settings.cluster();
        try {
            settings.tables().forEach(tables::putOrFail);
            Commands commands = new Commands(
                    tables,
                    subscriptions,
                    cluster == null ? Standing.ALONE : cluster,
                    settings.access().password(),
                    settings.timeLimit(),
                    (command, nanos, failed) -> {});
            if (cluster != null) {
                cluster.commands().forEach(commands::add);
                cluster.prepare(tables);
            }
            server = new RespServer(settings.access(), settings.port(), settings.mostConnections(), commands);
            if (cluster != null) {
                cluster.join(tables, server.port());
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public int port() {
        return requireNonNull(server).port();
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
        tables.close();
    }
}
