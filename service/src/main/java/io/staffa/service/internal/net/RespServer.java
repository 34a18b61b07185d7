package io.staffa.service.internal.net;

import io.netty.util.concurrent.DefaultThreadFactory;
import io.staffa.service.internal.commands.Commands;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Answers Redis clients on a port. */
public final class RespServer implements AutoCloseable {
    /** These wait for storage too, so there are more of them than cores. */
    private static final int LEAST_WORKERS = 16;

    private final ExecutorService workers;
    private final Listener listener;

    public RespServer(Access access, int port, int mostConnections, Commands commands) {
        int cores = Runtime.getRuntime().availableProcessors();
        workers = Executors.newFixedThreadPool(
                Math.max(LEAST_WORKERS, 4 * cores), new DefaultThreadFactory("staffa-query", true));
        AtomicLong unsentBytes = new AtomicLong();
        listener = new Listener(
                "staffa-resp",
                access,
                port,
                cores,
                (channel, count) -> channel.pipeline()
                        .addLast(new Connection(channel, commands, workers, unsentBytes, count <= mostConnections)));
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
        // An interrupt would close the files that the queries share.
        workers.shutdown();
    }
}
