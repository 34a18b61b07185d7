package io.staffa.service.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.staffa.format.Geometries;
import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.service.internal.net.Access;
import io.staffa.service.internal.node.Node;
import io.staffa.service.internal.node.NodeSettings;
import io.staffa.service.internal.tables.Source;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;

/** A ZooKeeper server, a file of shops, and the nodes and clients that a test starts, all of which it stops. */
final class LoopbackCluster implements AutoCloseable {
    static final String HOST = "127.0.0.1";
    static final int SHOPS = 100;

    private static final Address ANY_PORT = new Address(HOST, 0);

    final TestingServer zooKeeper;
    final ClusterName name;
    final ClusterAdmin admin;

    private final Path file;
    private final Duration session;
    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    record Running(Node node, Membership membership) {
        int port() {
            return node.port();
        }

        Address address() {
            return new Address(HOST, port());
        }
    }

    record Child(Process process, int port) {
        /** Sends SIGKILL. */
        void kill() throws InterruptedException {
            process.destroyForcibly().waitFor();
        }
    }

    LoopbackCluster(Path folder, int tickMillis, Duration session) throws Exception {
        this.session = session;
        Map<String, Object> settings = Map.of("clientPortAddress", HOST, "maxSessionTimeout", "60000");
        zooKeeper =
                new TestingServer(new InstanceSpec(null, -1, -1, -1, true, -1, tickMillis, -1, settings, HOST), true);
        started.push(zooKeeper);
        name = new ClusterName(zooKeeper.getConnectString(), "places");
        admin = new ClusterAdmin(name);
        started.push(admin);
        file = folder.resolve("shops.staffa");
        try (StaffaWriter writer =
                StaffaWriter.create(file, Schema.parse("id INT, name STRING, p GEOMETRY"), WriterOptions.defaults())) {
            for (int id = 0; id < SHOPS; id++) {
                writer.writeRow(id, "shop " + id, Geometries.point(2.35, latitudeOf(id)));
            }
            writer.commit();
        }
    }

    /** Runs a node until it is killed, or its parent has gone. Takes the cluster, the port and the session. */
    public static void main(String[] arguments) throws IOException {
        ClusterSettings settings = new ClusterSettings(
                ClusterName.parse(arguments[0]),
                "a",
                ANY_PORT,
                Duration.parse(arguments[2]),
                location -> Storage.local());
        try (Node node = start(settings, Integer.parseInt(arguments[1])).node) {
            System.out.println(node.port());
            System.in.readAllBytes();
        }
    }

    /** The shops stand in a row, 111 m apart. */
    static double latitudeOf(int shop) {
        return 48.85 + shop / 1000.0;
    }

    static <T> void await(Supplier<T> actual, T expected) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        while (!expected.equals(actual.get())) {
            if (System.nanoTime() > deadline) {
                assertThat(actual.get()).isEqualTo(expected);
            }
            Thread.sleep(10);
        }
    }

    /** Returns what a program printed, after checking that it succeeded. */
    static String run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }

    static String[] java(String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(
                        Stream.of(java, "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")),
                        Stream.of(arguments))
                .toArray(String[]::new);
    }

    Source shopsAs(String table, String... key) {
        return new Source(table, Storage.local(), file.toString(), List.of(key));
    }

    Running node(String shard, Source... tables) {
        return node(shard, ANY_PORT, tables);
    }

    Running node(String shard, Address announced, Source... tables) {
        return kept(
                start(new ClusterSettings(name, shard, announced, session, location -> Storage.local()), 0, tables));
    }

    Running node(int port, Function<String, Storage> storages, Source... tables) {
        return kept(start(new ClusterSettings(name, "a", ANY_PORT, session, storages), port, tables));
    }

    private Running kept(Running running) {
        started.push(running.node);
        return running;
    }

    /** Starts a node in a JVM of its own, and waits until it has joined. */
    Child child(int port) throws IOException {
        Process process = new ProcessBuilder(java(
                        getClass().getName(),
                        name.hosts() + "/" + name.name(),
                        Integer.toString(port),
                        session.toString()))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        started.push(() -> process.destroyForcibly().waitFor());
        BufferedReader out = process.inputReader(UTF_8);
        return new Child(process, Integer.parseInt(requireNonNull(out.readLine(), "The node did not start")));
    }

    /** Returns a client that is set up as the manual's. */
    RedisClusterClient lettuce(int port) {
        RedisClusterClient client = RedisClusterClient.create("redis://" + HOST + ":" + port);
        started.push(client);
        client.setOptions(ClusterClientOptions.builder()
                .topologyRefreshOptions(ClusterTopologyRefreshOptions.builder()
                        .enablePeriodicRefresh(Duration.ofSeconds(1))
                        .build())
                .build());
        return client;
    }

    @Override
    public void close() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }

    private static Running start(ClusterSettings settings, int port, Source... tables) {
        Membership membership = new ZooKeeperMembership(settings);
        NodeSettings node = new NodeSettings(
                List.of(tables),
                Access.LOOPBACK,
                port,
                NodeSettings.DEFAULT_CONNECTIONS,
                Duration.ofMinutes(1),
                membership,
                null);
        return new Running(new Node(node), membership);
    }
}
