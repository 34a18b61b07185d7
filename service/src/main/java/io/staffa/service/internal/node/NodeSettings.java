package io.staffa.service.internal.node;

import io.staffa.service.internal.cluster.Membership;
import io.staffa.service.internal.net.Access;
import io.staffa.service.internal.tables.Source;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a node runs.
 *
 * @param port for Redis clients, or 0 for any that is free
 * @param timeLimit of one request
 * @param cluster null for a node on its own
 * @param httpPort null for a node without a page, metrics or health check
 */
public record NodeSettings(
        List<Source> tables,
        Access access,
        int port,
        int mostConnections,
        Duration timeLimit,
        @Nullable Membership cluster,
        @Nullable HttpPort httpPort) {
    public static final int DEFAULT_PORT = 6379;
    public static final int DEFAULT_CONNECTIONS = 2048;
    public static final Duration DEFAULT_TIME_LIMIT = Duration.ofSeconds(5);
}
