package io.staffa.service.internal.net;

import io.staffa.service.internal.commands.Commands;
import java.time.Duration;

/** Answers Redis clients on a port. */
public final class RespServer implements AutoCloseable {
    private static final long MOST_UNSENT_BYTES =
            Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 2);

    private final RequestThreads local = RequestThreads.forLocalTables();
    private final RequestThreads remote = RequestThreads.forRemoteTables();
    private final Listener listener;

    public RespServer(Access access, int port, int mostConnections, Commands commands) {
        Connection.Shared shared = new Connection.Shared(
                commands, local, remote, new UnsentReplies(MOST_UNSENT_BYTES, Duration.ofMillis(100)));
        listener = new Listener(
                "staffa-resp",
                access,
                port,
                Runtime.getRuntime().availableProcessors(),
                (channel, count) ->
                        channel.pipeline().addLast(new Connection(channel, shared, count <= mostConnections)));
    }

    public int port() {
        return listener.port();
    }

    public int connections() {
        return listener.connections();
    }

    @Override
    public void close() {
        listener.close();
        local.close();
        remote.close();
    }
}
