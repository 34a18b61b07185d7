package io.staffa.service.internal.cluster;

import io.staffa.service.internal.commands.Command;
import io.staffa.service.internal.commands.Standing;
import io.staffa.service.internal.tables.ServedTables;
import java.util.List;
import java.util.Optional;

/** A node's part in a cluster. Thread-safe. */
public interface Membership extends Standing, AutoCloseable {
    /** A node, as all others see it. */
    record Member(
            String id, String host, int port, String shard, boolean isPrimary, boolean isDraining, boolean isSelf) {}

    /** Returns the commands by which clients discover the cluster. */
    List<Command> commands();

    /**
     * Checks that the node's tables agree with the cluster's, and opens the cluster's others. This comes before it listens, as
     * a table that it lacks would look empty. It leaves the cluster as it is, since the node may yet fail to start.
     */
    void prepare(ServedTables tables);

    /** Makes a node that is listening known to the others, adds its tables, and keeps them those of the cluster. */
    void join(ServedTables tables, int port);

    /** Returns the nodes that were last known to run. */
    List<Member> members();

    /** Returns the shard that clients are sent to for a table. */
    Optional<String> shardOf(String table);

    /** Returns whether it hears from ZooKeeper. Reads go on while it does not. */
    boolean isConnected();

    /** Leaves the cluster. */
    @Override
    void close();
}
