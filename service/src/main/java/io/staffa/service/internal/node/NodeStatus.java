package io.staffa.service.internal.node;

import io.staffa.service.internal.cluster.Membership;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node at one moment, which its metrics, its health check and its page all tell of.
 *
 * @param cluster null for a node on its own
 */
record NodeStatus(
        Duration uptime,
        int port,
        int connections,
        int mostConnections,
        long heapBytes,
        long mostHeapBytes,
        List<TableStatus> tables,
        List<RequestCounts.Totals> requests,
        @Nullable Membership cluster) {

    /** Returns a line for each reason to send clients elsewhere. Losing ZooKeeper is none, as reads go on. */
    Optional<String> problem() {
        boolean isDraining =
                cluster != null && cluster.members().stream().anyMatch(node -> node.isSelf() && node.isDraining());
        return Stream.concat(
                        isDraining ? Stream.of("This node is draining") : Stream.empty(),
                        tables.stream().flatMap(table -> table.problem().stream()))
                .reduce((first, second) -> first + "\n" + second);
    }

    static double secondsOf(Duration time) {
        return time.getSeconds() + time.getNano() / 1e9;
    }
}
