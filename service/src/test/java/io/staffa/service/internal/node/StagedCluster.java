package io.staffa.service.internal.node;

import io.staffa.service.internal.cluster.Membership;
import io.staffa.service.internal.commands.Command;
import io.staffa.service.internal.tables.ServedTables;
import java.util.List;
import java.util.Optional;

/** A cluster of two nodes, whose state a test sets. This node is the primary until it drains. */
final class StagedCluster implements Membership {
    volatile boolean isConnected = true;
    volatile boolean isDraining;

    @Override
    public List<Member> members() {
        return List.of(
                new Member("1", "here", 1, "west", !isDraining, isDraining, true),
                new Member("2", "there", 2, "west", isDraining, !isDraining, false));
    }

    @Override
    public Optional<String> shardOf(String table) {
        return Optional.of("west");
    }

    @Override
    public boolean isConnected() {
        return isConnected;
    }

    @Override
    public boolean isClustered() {
        return true;
    }

    @Override
    public boolean isPrimary() {
        return true;
    }

    @Override
    public List<Command> commands() {
        return List.of();
    }

    @Override
    public void prepare(ServedTables tables) {}

    @Override
    public void join(ServedTables tables, int port) {}

    @Override
    public void close() {}
}
