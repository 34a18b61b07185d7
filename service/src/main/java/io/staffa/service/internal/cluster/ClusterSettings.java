package io.staffa.service.internal.cluster;

import io.staffa.format.storage.Storage;
import java.time.Duration;
import java.util.function.Function;

/**
 * How a node takes part in a cluster.
 *
 * @param session how long ZooKeeper waits for a silent node
 * @param storages gives the storage that a table's location lies on
 */
public record ClusterSettings(
        ClusterName cluster, String shard, Address announced, Duration session, Function<String, Storage> storages) {
    public static final String DEFAULT_SHARD = "main";
    public static final Duration DEFAULT_SESSION = Duration.ofSeconds(10);

    public ClusterSettings {
        ClusterName.checked("shard", shard);
    }
}
