package io.staffa.service.internal.cluster;

import static io.staffa.service.internal.cluster.LoopbackCluster.HOST;
import static io.staffa.service.internal.cluster.LoopbackCluster.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.service.internal.cluster.LoopbackCluster.Running;
import io.staffa.service.internal.cluster.Membership.Member;
import java.lang.reflect.Proxy;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.curator.test.InstanceSpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

class MembershipTest {
    private static final Duration SESSION = Duration.ofSeconds(3);

    private LoopbackCluster cluster;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        cluster = new LoopbackCluster(folder, 200, SESSION);
    }

    @AfterEach
    void stop() throws Exception {
        cluster.close();
    }

    @Test
    void nodesFollowTheClustersTables() throws Exception {
        Running first = cluster.node("a", cluster.shopsAs("shops"));
        Running second = cluster.node("b");
        assertThat(ask(second, "shops:7", "name")).isEqualTo("shop 7");

        cluster.admin.add(cluster.shopsAs("named", "name"));
        await(() -> ask(first, "named:shop 7", "id"), "7");
        assertThat(first.membership().shardOf("named")).contains("b");
        cluster.admin.move("named", "a");
        await(() -> second.membership().shardOf("named"), Optional.of("a"));

        cluster.admin.remove("shops");
        await(() -> ask(first, "shops:7", "name"), "null");
        cluster.admin.add(cluster.shopsAs("shops", "name"));
        await(() -> ask(second, "shops:shop 7", "id"), "7");
    }

    @Test
    void aNodesOwnTableMustAgreeWithTheClusters() {
        cluster.admin.add(cluster.shopsAs("shops"));
        assertThatThrownBy(() -> cluster.node("a", cluster.shopsAs("shops", "name")))
                .hasMessageContainingAll("has a table shops already", "staffa cluster remove shops");
        assertThat(cluster.admin.status().nodes()).isEmpty();
        assertThat(ask(cluster.node("a", cluster.shopsAs("shops")), "shops:7", "name"))
                .isEqualTo("shop 7");
    }

    @Test
    void aNodeThatFailsToStartAddsNoTable() {
        cluster.admin.add(cluster.shopsAs("shops"));
        assertThatThrownBy(() -> cluster.node("a", cluster.shopsAs("early"), cluster.shopsAs("shops", "name")))
                .hasMessageContaining("has a table shops already");
        int taken = cluster.node("a").port();
        assertThatThrownBy(() -> cluster.node(taken, location -> Storage.local(), cluster.shopsAs("more")))
                .hasMessageContaining("Cannot listen");
        assertThat(cluster.admin.status().tables()).extracting(TableEntry::name).containsExactly("shops");
    }

    @Test
    void tablesOfOneSlotShareAShard() {
        String twin = IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> "t" + i)
                .filter(name -> Slots.of(name) == Slots.of("shops"))
                .findFirst()
                .orElseThrow();
        cluster.node("a", cluster.shopsAs("shops"));
        cluster.node("b");
        assertThat(cluster.admin.add(cluster.shopsAs(twin)).shard()).isEqualTo("a");
        assertThat(cluster.admin.move("shops", "b")).containsExactly("shops", twin);
        assertThat(cluster.admin.status().shardOf(twin)).contains("b");
    }

    @Test
    void aDrainedNodeGivesUpItsSlotsUntilItIsTheLast() throws Exception {
        Running first = cluster.node("a", cluster.shopsAs("shops"));
        Running second = cluster.node("b");
        cluster.admin.drain(first.address());
        await(() -> first.membership().shardOf("shops"), Optional.of("b"));
        assertThat(ask(first, "shops:7", "name")).isEqualTo("shop 7");
        assertThatThrownBy(() -> cluster.admin.drain(second.address())).hasMessageContaining("the last node");
        assertThatThrownBy(() -> cluster.admin.move("shops", "a")).hasMessageContaining("No node takes requests");

        second.membership().close();
        await(() -> first.membership().shardOf("shops"), Optional.of("a"));
    }

    @Test
    void readsGoOnWithoutZooKeeperAndNodesRegisterAgain() throws Exception {
        Running drained = cluster.node("a", cluster.shopsAs("shops"));
        Running primary = cluster.node("a");
        cluster.admin.drain(drained.address());
        await(() -> primariesOf(drained), List.of(primary.port()));
        long before = sessionOf(primary);

        cluster.zooKeeper.stop();
        await(() -> primary.membership().isConnected(), false);
        // The outage outlasts the sessions.
        Thread.sleep(SESSION.plusSeconds(1).toMillis());
        var client = cluster.lettuce(drained.port());
        assertThat(client.connect().sync().hget("shops:7", "name")).isEqualTo("shop 7");
        assertThat(client.getPartitions()).hasSize(2);

        cluster.zooKeeper.restart();
        await(() -> sessionOf(primary) != before && sessionOf(primary) != 0, true);
        cluster.admin.add(cluster.shopsAs("later"));
        await(() -> ask(drained, "later:7", "name"), "shop 7");
        await(() -> primariesOf(drained), List.of(primary.port()));
        assertThat(drained.membership().members())
                .filteredOn(Member::isDraining)
                .extracting(Member::isSelf)
                .containsExactly(true);
    }

    @Test
    void aNodeWhoseAddressWasTakenWaitsForIt() throws Exception {
        Running first = cluster.node("a");
        Running second = cluster.node("b", first.address());
        await(() -> first.membership().members().get(0).shard(), "b");
        assertThat(cluster.admin.status().shards()).containsOnlyKeys("b");
        second.membership().close();
        await(() -> cluster.admin.status().shards().keySet(), Set.of("a"));
    }

    @Test
    void strayEntriesArePassedOverAndAMissingTableIsNotTakenForEmpty() throws Exception {
        try (CuratorFramework zooKeeper = connect()) {
            Map<String, String> entries = Map.of(
                    "nodes/a b:1", "shard=a",
                    "nodes/host:1", "shard=a\\nb",
                    "tables/nowhere", "",
                    "tables/broken", "location=\\uZ",
                    "tables/gone", "location=" + cluster.shopsAs("gone").location() + ".gone");
            for (var entry : entries.entrySet()) {
                zooKeeper
                        .create()
                        .creatingParentsIfNeeded()
                        .forPath(
                                "/staffa/places/" + entry.getKey(),
                                entry.getValue().getBytes(UTF_8));
            }
        }
        Running node = cluster.node("a");
        assertThat(node.membership().members()).extracting(Member::port).containsExactly(node.port());
        assertThat(node.node().tables().all()).hasSize(1);
        assertThatThrownBy(() -> ask(node, "gone:7", "name")).hasMessageStartingWith("LOADING");
    }

    @Test
    void aNodeListensOnlyOnceItHasTheClustersTables() {
        cluster.admin.add(cluster.shopsAs("shops"));
        int port = InstanceSpec.getRandomPort();
        Running node = cluster.node(port, location -> {
            assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close())
                    .isInstanceOf(ConnectException.class);
            return Storage.local();
        });
        assertThat(ask(node, "shops:7", "name")).isEqualTo("shop 7");
    }

    @Test
    void aStoreThatFailsEveryCallStopsOnlyItsTable() {
        cluster.admin.add(cluster.shopsAs("shops"));
        Storage broken = (Storage) Proxy.newProxyInstance(
                Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, (storage, method, arguments) -> {
                    throw new StaffaException("No such host");
                });
        Running node = cluster.node(0, location -> broken);
        assertThatThrownBy(() -> ask(node, "shops:7", "name")).hasMessageStartingWith("LOADING");
    }

    private static String ask(Running node, String row, String column) {
        try (Jedis jedis = new Jedis(HOST, node.port(), 60_000)) {
            return String.valueOf(jedis.hget(row, column));
        }
    }

    private static List<Integer> primariesOf(Running node) {
        return node.membership().members().stream()
                .filter(Member::isPrimary)
                .map(Member::port)
                .toList();
    }

    /** Returns 0 if it has no entry. */
    private long sessionOf(Running node) {
        try (CuratorFramework zooKeeper = connect()) {
            var stat = zooKeeper.checkExists().forPath("/staffa/places/nodes/" + node.address());
            return stat == null ? 0 : stat.getEphemeralOwner();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    private CuratorFramework connect() {
        CuratorFramework client = CuratorFrameworkFactory.newClient(cluster.name.hosts(), new RetryOneTime(100));
        client.start();
        return client;
    }
}
