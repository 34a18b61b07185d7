package io.staffa.service.internal.cluster;

import io.staffa.format.StaffaException;
import io.staffa.service.internal.tables.ServedTables;
import io.staffa.service.internal.tables.Source;
import java.util.Comparator;
import java.util.List;

/** What an operator does to a cluster. The nodes follow by themselves. */
public final class ClusterAdmin implements AutoCloseable {
    private final Registry registry;

    public ClusterAdmin(ClusterName cluster) {
        registry = new Registry(cluster, ClusterSettings.DEFAULT_SESSION);
    }

    public Topology status() {
        return registry.read();
    }

    /** Adds a table that opens to the shard that has the fewest, and returns its entry. */
    public TableEntry add(Source source) {
        Topology now = registry.read();
        String emptiest = now.shards().keySet().stream()
                .min(Comparator.comparingLong(shard -> now.tables().stream()
                        .filter(table -> table.shard().equals(shard))
                        .count()))
                .orElse("");
        TableEntry table = now.placed(TableEntry.of(source, emptiest));
        try (ServedTables trial = new ServedTables((name, version) -> {})) {
            trial.putOrFail(table.toSource(source.storage()));
        }
        registry.add(table);
        return table;
    }

    public void remove(String table) {
        if (!registry.remove(table)) {
            throw noSuchTable(table);
        }
    }

    /** Moves a table, and any others of its slot, as clients cannot route them apart. Returns their names. */
    public List<String> move(String name, String shard) {
        Topology now = registry.read();
        int slot = now.table(name).orElseThrow(() -> noSuchTable(name)).slot();
        if (!now.shards().containsKey(shard)) {
            throw new StaffaException("No node takes requests in the shard " + shard
                    + ". Start one with --shard, or see the shards with: staffa cluster status");
        }
        List<TableEntry> moved =
                now.tablesIn(slot).map(table -> table.movedTo(shard)).toList();
        registry.update(moved);
        return moved.stream().map(TableEntry::name).toList();
    }

    /** Sends clients around a node until it restarts. */
    public void drain(Address address) {
        Topology now = registry.read();
        NodeEntry node = now.node(address)
                .orElseThrow(() -> new StaffaException("The cluster has no node " + address
                        + ". Give a HOST:PORT as listed by: staffa cluster status"));
        if (!node.isDraining() && now.nodes().stream().allMatch(other -> other.isDraining() || other.equals(node))) {
            throw new StaffaException(address + " is the last node that takes requests. Start another first");
        }
        registry.update(node.drained());
    }

    @Override
    public void close() {
        registry.close();
    }

    private static StaffaException noSuchTable(String name) {
        return new StaffaException(
                "The cluster has no table " + name + ". List its tables with: staffa cluster status");
    }
}
