package io.staffa.service.internal.cluster;

import static java.util.Objects.requireNonNull;

import io.staffa.format.StaffaException;
import io.staffa.service.internal.cluster.Membership.Member;
import io.staffa.service.internal.commands.Command;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.tables.ServedTables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Keeps a node registered, and its view and tables those that ZooKeeper last told of. No request waits for ZooKeeper. */
public final class ZooKeeperMembership implements Membership {
    private final ClusterSettings settings;
    private final Registry registry;
    private final Chore listening = new Chore();

    /** Apart from the listening, so that a slow store holds no failover up. */
    private final Chore opening = new Chore();

    /** Guarded by this. */
    private final Map<String, TableEntry> opened = new HashMap<>();

    /** The tables that the node was started with. Guarded by this. */
    private List<TableEntry> own = List.of();

    private volatile Topology topology = new Topology(List.of(), List.of());
    private volatile @Nullable NodeEntry self;
    private volatile boolean closed;

    /** Connects to ZooKeeper, without which a node would not know its tables. */
    public ZooKeeperMembership(ClusterSettings settings) {
        this.settings = settings;
        this.registry = new Registry(settings.cluster(), settings.session());
    }

    @Override
    public List<Command> commands() {
        return List.of(new Command("cluster", -2, Command.Kind.PLAIN, call -> {
            Topology now = topology;
            NodeEntry node = selfIn(now).orElseThrow(() -> new Refusal("LOADING the node is joining the cluster"));
            new Discovery(now, node, call.reply()).answer(call.words());
        }));
    }

    @Override
    public synchronized void prepare(ServedTables tables) {
        own = tables.all().stream()
                .map(table -> TableEntry.of(table.source(), settings.shard()))
                .toList();
        topology = registry.read();
        for (TableEntry table : own) {
            topology.table(table.name()).ifPresent(present -> {
                present.requireDataOf(table);
                opened.put(table.name(), table);
            });
        }
        open(tables);
    }

    @Override
    public void join(ServedTables tables, int port) {
        Address announced = settings.announced();
        NodeEntry node = new NodeEntry(
                announced.port() == 0 ? new Address(announced.host(), port) : announced,
                settings.shard(),
                UUID.randomUUID().toString(),
                false);
        self = node;
        // This process has the port, so an entry at its address is that of a dead one whose session has not yet ended.
        registry.register(node, true);
        addOwnTables();
        registry.watch(listening::request);
        listen();
        listening.start("staffa-cluster", this::listen);
        opening.start("staffa-cluster-tables", () -> open(tables));
    }

    @Override
    public List<Member> members() {
        NodeEntry node = self;
        return topology.members(node == null ? null : node.address());
    }

    @Override
    public Optional<String> shardOf(String table) {
        return topology.shardOf(table);
    }

    @Override
    public boolean isConnected() {
        return registry.isConnected();
    }

    @Override
    public boolean isClustered() {
        return true;
    }

    @Override
    public boolean isPrimary() {
        Topology now = topology;
        return selfIn(now).flatMap(now::primaryOver).isEmpty();
    }

    @Override
    public void close() {
        closed = true;
        listening.close();
        opening.close();
        registry.close();
    }

    private synchronized void addOwnTables() {
        for (TableEntry table : own) {
            registry.add(registry.read().placed(table));
            opened.put(table.name(), table);
        }
    }

    private Optional<NodeEntry> selfIn(Topology view) {
        return Optional.ofNullable(self).flatMap(node -> view.node(node.address()));
    }

    private void listen() {
        NodeEntry node = requireNonNull(self);
        // Two live nodes that evicted each other would never stop.
        boolean isRegistered = registry.register(node, false);
        Topology now = registry.read();
        // A view without this node may have none at all, and so leave slots uncovered.
        NodeEntry entry = selfIn(now).orElseThrow(() -> new StaffaException("Its entry in ZooKeeper has gone"));
        if (isRegistered && entry.isDraining()) {
            self = node.drained();
        }
        topology = now;
        opening.request();
        if (!isRegistered) {
            throw new StaffaException(
                    "Another node announces " + node.address() + " too. Give each its own --announce");
        }
    }

    private synchronized void open(ServedTables tables) {
        Topology now = topology;
        for (String name : List.copyOf(opened.keySet())) {
            if (now.table(name).isEmpty()) {
                tables.remove(name);
                opened.remove(name);
            }
        }
        for (TableEntry table : now.tables()) {
            TableEntry old = opened.get(table.name());
            if (!closed && (old == null || !old.hasDataOf(table))) {
                tables.put(table.toSource(settings.storages().apply(table.location())));
                opened.put(table.name(), table);
            }
        }
    }
}
