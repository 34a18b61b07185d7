package io.staffa.service;

import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.service.internal.commands.Commands;
import io.staffa.service.internal.commands.Standing;
import io.staffa.service.internal.commands.Subscriptions;
import io.staffa.service.internal.net.Access;
import io.staffa.service.internal.net.RespServer;
import io.staffa.service.internal.tables.ServedTables;
import io.staffa.service.internal.tables.Source;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A node's Redis side on loopback, over one table named t. */
final class Serving implements AutoCloseable {
    final ServedTables tables;
    final Commands commands;
    private final RespServer server;

    Serving(Path table) {
        this(Storage.local(), table, Access.LOOPBACK, 100, Duration.ofSeconds(30));
    }

    Serving(Storage storage, Path table, Access access, int mostConnections, Duration timeLimit) {
        Subscriptions subscriptions = new Subscriptions();
        tables = new ServedTables(subscriptions::announce);
        tables.putOrFail(new Source("t", storage, table.toString(), List.of()));
        commands = new Commands(
                tables, subscriptions, Standing.ALONE, access.password(), timeLimit, (name, nanos, failed) -> {});
        server = new RespServer(access, 0, mostConnections, commands);
    }

    static void create(Path table, String schema, WriterOptions layout, List<Object[]> rows) {
        write(
                TableEditor.at(table)
                        .create(Schema.parse(schema), TableOptions.defaults().layout(layout)),
                rows);
    }

    static void write(StaffaWriter writer, List<Object[]> rows) {
        try (writer) {
            rows.forEach(writer::writeRow);
            writer.commit();
        }
    }

    int port() {
        return server.port();
    }

    PlainClient connect() throws IOException {
        return new PlainClient(new Socket(InetAddress.getLoopbackAddress(), port()));
    }

    @Override
    public void close() {
        server.close();
        tables.close();
    }
}
