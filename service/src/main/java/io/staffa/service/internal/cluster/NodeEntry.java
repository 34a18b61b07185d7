package io.staffa.service.internal.cluster;

import java.util.Map;

/**
 * What ZooKeeper holds of a running node.
 *
 * @param process tells the node from an earlier one at its address
 */
record NodeEntry(Address address, String shard, String process, boolean isDraining) {
    static NodeEntry of(String name, Map<String, String> fields) {
        return new NodeEntry(
                Address.parse(name),
                ClusterName.checked("shard", fields.getOrDefault("shard", "")),
                fields.getOrDefault("process", ""),
                Boolean.parseBoolean(fields.get("draining")));
    }

    Map<String, String> fields() {
        return Map.of("shard", shard, "process", process, "draining", Boolean.toString(isDraining));
    }

    NodeEntry drained() {
        return new NodeEntry(address, shard, process, true);
    }
}
