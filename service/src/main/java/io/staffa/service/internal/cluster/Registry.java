package io.staffa.service.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.format.StaffaException;
import io.staffa.service.internal.tables.Source;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.lang.System.Logger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.api.transaction.CuratorOp;
import org.apache.curator.framework.recipes.watch.PersistentWatcher;
import org.apache.curator.retry.RetryNTimes;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's entries in ZooKeeper: {@code /staffa/CLUSTER/tables/NAME}, and {@code /staffa/CLUSTER/nodes/HOST:PORT},
 * which ends with its node's session. Each holds Java properties. Thread-safe.
 */
final class Registry implements AutoCloseable {
    private static final int RETRIES = 2;
    private static final int RETRY_MILLIS = 200;
    private static final Logger LOG = System.getLogger(Registry.class.getName());

    private final ClusterName cluster;
    private final CuratorFramework client;
    private final String root;
    private final String nodes;
    private final String tables;

    private record Stored<T>(T entry, Stat stat) {}

    /** Connects, or fails after the session's timeout. */
    Registry(ClusterName cluster, Duration session) {
        this.cluster = cluster;
        root = "/staffa/" + cluster.name();
        nodes = root + "/nodes";
        tables = root + "/tables";
        int millis = Math.toIntExact(session.toMillis());
        client = CuratorFrameworkFactory.builder()
                .connectString(cluster.hosts())
                // The addresses by which the servers know each other may be out of this machine's reach.
                .ensembleTracker(false)
                .sessionTimeoutMs(millis)
                .connectionTimeoutMs(millis)
                .retryPolicy(new RetryNTimes(RETRIES, RETRY_MILLIS))
                .defaultData(new byte[0])
                .build();
        client.start();
        try {
            ask(() -> {
                if (!client.blockUntilConnected(millis, TimeUnit.MILLISECONDS)) {
                    throw new KeeperException.ConnectionLossException();
                }
                return true;
            });
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    boolean isConnected() {
        return client.getZookeeperClient().isConnected();
    }

    /** Tells of every change, and of every new connection, before which changes may have been missed. */
    void watch(Runnable listener) {
        PersistentWatcher watcher = new PersistentWatcher(client, root, true);
        watcher.getListenable().addListener(event -> listener.run());
        watcher.getResetListenable().addListener(listener);
        watcher.start();
    }

    Topology read() {
        return ask(() -> new Topology(
                readAll(nodes, NodeEntry::of).stream()
                        .sorted(Comparator.comparingLong(node -> node.stat.getCzxid()))
                        .map(Stored::entry)
                        .toList(),
                readAll(tables, TableEntry::of).stream().map(Stored::entry).toList()));
    }

    /**
     * Makes sure that this session holds a node's entry. It replaces one that the same process left in an earlier
     * session, and another process's only if told to.
     *
     * @return false if another process keeps the address
     */
    boolean register(NodeEntry node, boolean evictsOthers) {
        String path = pathOf(node);
        return ask(() -> {
            Stat stat = new Stat();
            Map<String, String> old = fieldsAt(path, stat);
            if (old == null) {
                client.create()
                        .creatingParentsIfNeeded()
                        .withMode(CreateMode.EPHEMERAL)
                        .forPath(path, encode(node.fields()));
                return true;
            }
            if (stat.getEphemeralOwner()
                    == client.getZookeeperClient().getZooKeeper().getSessionId()) {
                return true;
            }
            boolean isOwn = node.process().equals(old.get("process"));
            if (!isOwn && !evictsOthers) {
                return false;
            }
            // It may have been drained while it was cut off.
            NodeEntry next =
                    isOwn && NodeEntry.of(node.address().toString(), old).isDraining() ? node.drained() : node;
            try {
                client.transaction()
                        .forOperations(
                                client.transactionOp().delete().forPath(path),
                                client.transactionOp()
                                        .create()
                                        .withMode(CreateMode.EPHEMERAL)
                                        .forPath(path, encode(next.fields())));
            } catch (KeeperException.NoNodeException oldSessionJustEnded) {
                return register(next, evictsOthers);
            }
            return true;
        });
    }

    void update(NodeEntry node) {
        ask(() -> client.setData().forPath(pathOf(node), encode(node.fields())));
    }

    /** Adds a table. It does nothing if the cluster has it already, and fails if another has its name. */
    void add(TableEntry table) {
        String path = pathOf(table.name());
        TableEntry present = ask(() -> {
            try {
                client.create().creatingParentsIfNeeded().forPath(path, encode(table.fields()));
                return table;
            } catch (KeeperException.NodeExistsException e) {
                return TableEntry.of(table.name(), decode(client.getData().forPath(path)));
            }
        });
        present.requireDataOf(table);
    }

    /** Changes all of the tables or none. */
    void update(List<TableEntry> changed) {
        ask(() -> {
            List<CuratorOp> changes = new ArrayList<>();
            for (TableEntry table : changed) {
                changes.add(client.transactionOp().setData().forPath(pathOf(table.name()), encode(table.fields())));
            }
            return client.transaction().forOperations(changes);
        });
    }

    /** Returns false if there was no such table. */
    boolean remove(String table) {
        return ask(() -> {
            boolean exists = client.checkExists().forPath(pathOf(table)) != null;
            client.delete().quietly().forPath(pathOf(table));
            return exists;
        });
    }

    /** Ends the session, and with it a node's entry and the watch. */
    @Override
    public void close() {
        client.close();
    }

    private String pathOf(NodeEntry node) {
        return ZKPaths.makePath(nodes, node.address().toString());
    }

    private String pathOf(String table) {
        Source.requireName(table);
        return ZKPaths.makePath(tables, table);
    }

    /** Returns the entries in the order of their names. One that makes no sense must not stop the whole cluster. */
    private <T> List<Stored<T>> readAll(String folder, BiFunction<String, Map<String, String>, T> parser)
            throws Exception {
        List<Stored<T>> all = new ArrayList<>();
        for (String name : namesIn(folder)) {
            Stat stat = new Stat();
            try {
                Map<String, String> fields = fieldsAt(ZKPaths.makePath(folder, name), stat);
                if (fields != null) {
                    all.add(new Stored<>(parser.apply(name, fields), stat));
                }
            } catch (StaffaException | IllegalArgumentException e) {
                LOG.log(
                        Logger.Level.WARNING,
                        ("Staffa did not write " + folder + "/" + name + " in ZooKeeper, and passes over it. Delete it")
                                .replaceAll("\\p{C}", " "));
            }
        }
        return all;
    }

    private List<String> namesIn(String folder) throws Exception {
        try {
            return client.getChildren().forPath(folder).stream().sorted().toList();
        } catch (KeeperException.NoNodeException e) {
            return List.of();
        }
    }

    private @Nullable Map<String, String> fieldsAt(String path, Stat stat) throws Exception {
        try {
            return decode(client.getData().storingStatIn(stat).forPath(path));
        } catch (KeeperException.NoNodeException e) {
            return null;
        }
    }

    private static byte[] encode(Map<String, String> fields) throws IOException {
        Properties properties = new Properties();
        properties.putAll(fields);
        StringWriter text = new StringWriter();
        properties.store(text, null);
        return text.toString().getBytes(UTF_8);
    }

    private static Map<String, String> decode(byte @Nullable [] data) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(data == null ? "" : new String(data, UTF_8)));
        return properties.stringPropertyNames().stream()
                .collect(Collectors.toMap(name -> name, name -> properties.getProperty(name, "")));
    }

    /** Words the failures of Curator, whose every call throws Exception. */
    private <T> T ask(Callable<T> request) {
        String server = "ZooKeeper at " + cluster.hosts();
        try {
            return request.call();
        } catch (KeeperException.ConnectionLossException | KeeperException.SessionExpiredException e) {
            throw new StaffaException("Cannot reach " + server + ". Check the address, and that it runs", e);
        } catch (KeeperException.NoNodeException | KeeperException.NodeExistsException e) {
            throw new StaffaException("The cluster changed meanwhile. Try again", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StaffaException("Stopped while waiting for " + server, e);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new StaffaException(server + " refused (" + e.getMessage() + "). Check the rights to " + root, e);
        }
    }
}
