package io.staffa.service.internal.node;

import static io.staffa.service.internal.node.NodeStatus.secondsOf;

import io.staffa.service.internal.cluster.Membership;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node's status as the maps and lists that its page reads. What does not apply is left out. */
final class NodeReport {
    private NodeReport() {}

    static Map<String, Object> of(NodeStatus node) {
        Membership cluster = node.cluster();
        Map<String, Object> report = new HashMap<>(Map.of(
                "uptime", secondsOf(node.uptime()),
                "port", node.port(),
                "connections", node.connections(),
                "heapBytes", node.heapBytes(),
                "bounds", RequestCounts.BOUND_SECONDS,
                "commands", node.requests().stream().map(NodeReport::of).toList(),
                "tables",
                        node.tables().stream().map(table -> of(table, cluster)).toList()));
        node.problem().ifPresent(problem -> report.put("problem", problem));
        if (cluster != null) {
            report.put(
                    "cluster",
                    Map.of(
                            "isConnected", cluster.isConnected(),
                            "nodes",
                                    cluster.members().stream()
                                            .map(NodeReport::of)
                                            .toList()));
        }
        return report;
    }

    private static Map<String, Object> of(RequestCounts.Totals totals) {
        return Map.of("name", totals.command(), "buckets", totals.buckets(), "errors", totals.errors());
    }

    private static Map<String, Object> of(TableStatus table, @Nullable Membership cluster) {
        Map<String, Object> report = new HashMap<>(Map.of(
                "name", table.name(),
                "isOpen", table.isOpen(),
                "version", table.version(),
                "rows", table.rows(),
                "placeColumns", table.placeColumns(),
                "unchecked", secondsOf(table.unchecked())));
        table.lag().ifPresent(lag -> report.put("lag", secondsOf(lag)));
        table.failure().ifPresent(failure -> report.put("failure", failure));
        if (cluster != null) {
            cluster.shardOf(table.name()).ifPresent(shard -> report.put("shard", shard));
        }
        return report;
    }

    private static Map<String, Object> of(Membership.Member node) {
        return Map.of(
                "address", node.host() + ":" + node.port(),
                "shard", node.shard(),
                "isPrimary", node.isPrimary(),
                "isDraining", node.isDraining(),
                "isSelf", node.isSelf());
    }
}
