package io.staffa.service.internal.cluster;

import static io.staffa.service.internal.cluster.LoopbackCluster.HOST;
import static io.staffa.service.internal.cluster.LoopbackCluster.SHOPS;
import static io.staffa.service.internal.cluster.LoopbackCluster.await;
import static io.staffa.service.internal.cluster.LoopbackCluster.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lettuce.core.ReadFrom;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import io.lettuce.core.cluster.models.partitions.Partitions;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import io.lettuce.core.cluster.models.slots.ClusterSlotsParser;
import io.staffa.service.internal.cluster.LoopbackCluster.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisCluster;

/** Unmodified clients on two shards, of which the second has the shops and a replica. */
@SuppressWarnings("NullAway.Init")
class ClientsTest {
    private static LoopbackCluster cluster;
    private static Running other;
    private static Running primary;
    private static Running replica;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        cluster = new LoopbackCluster(folder, 200, Duration.ofSeconds(30));
        other = cluster.node("a");
        primary = cluster.node("b", cluster.shopsAs("shops"));
        replica = cluster.node("b");
        for (Running node : List.of(other, primary)) {
            await(() -> node.membership().members().size(), 3);
            await(() -> node.node().tables().all().size(), 1);
        }
    }

    @AfterAll
    static void stop() throws Exception {
        cluster.close();
    }

    @Test
    void lettuceFindsTheRolesAndEveryRow() {
        RedisClusterClient client = cluster.lettuce(replica.port());
        var connection = client.connect();
        Partitions nodes = client.getPartitions();
        assertThat(nodes.getMasterBySlot(SlotHash.getSlot("shops")).getUri().getPort())
                .isEqualTo(primary.port());
        assertThat(nodes.getPartition(HOST, replica.port()).getSlaveOf())
                .isEqualTo(primary.address().id());
        for (int id = 0; id < SHOPS; id++) {
            assertThat(connection.sync().hget("shops:" + id, "name")).isEqualTo("shop " + id);
        }
        connection.setReadFrom(ReadFrom.REPLICA);
        assertThat(connection.sync().hget("{shops}:7", "name")).isEqualTo("shop 7");
    }

    @Test
    void theFormsOfTheTopologyAgree() {
        var redis = cluster.lettuce(other.port())
                .connect()
                .getConnection(HOST, replica.port())
                .sync();
        Partitions nodes = ClusterPartitionParser.parse(redis.clusterNodes());
        Partitions shards = ClusterPartitionParser.parse(redis.clusterShards());
        assertThat(shards).hasSize(3);
        for (RedisClusterNode node : nodes) {
            RedisClusterNode same = shards.getPartitionByNodeId(node.getNodeId());
            assertThat(same.getUri().getPort()).isEqualTo(node.getUri().getPort());
            assertThat(same.getRole().isUpstream()).isEqualTo(node.getRole().isUpstream());
            if (node.getRole().isUpstream()) {
                assertThat(same.getSlots()).isEqualTo(node.getSlots());
            }
        }
        assertThat(ClusterSlotsParser.parse(redis.clusterSlots())).isNotEmpty().allSatisfy(range -> {
            assertThat(nodes.getPartitionByNodeId(range.getUpstream().getNodeId())
                            .getSlots())
                    .contains(range.getFrom(), range.getTo());
            assertThat(range.getReplicaNodes())
                    .hasSize(range.getUpstream().getUri().getPort() == primary.port() ? 1 : 0);
        });
        assertThat(redis.clusterMyId())
                .matches("[0-9a-f]{40}")
                .isEqualTo(replica.address().id());
        assertThat(redis.clusterKeyslot("{shops}:7")).isEqualTo(SlotHash.getSlot("shops"));
        assertThat(redis.clusterInfo()).contains("cluster_state:ok", "cluster_known_nodes:3", "cluster_size:2");
        assertThat(redis.info()).contains("role:slave", "cluster_enabled:1");
        assertThatThrownBy(() -> redis.clusterForget("x")).hasMessageContaining("staffa cluster makes changes");
    }

    @Test
    @SuppressWarnings("deprecation")
    void jedisReadsEveryRow() {
        try (JedisCluster jedis = new JedisCluster(new HostAndPort(HOST, replica.port()))) {
            assertThat(jedis.zcard("shops")).isEqualTo(SHOPS);
            for (int id = 0; id < SHOPS; id++) {
                assertThat(jedis.hget("shops:" + id, "name")).isEqualTo("shop " + id);
            }
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "staffa.redis", matches = "true")
    void redisPyAndRedisCliRead() throws Exception {
        String port = Integer.toString(replica.port());
        String program = """
                import sys, redis.cluster
                r = redis.cluster.RedisCluster(sys.argv[1], int(sys.argv[2]), read_from_replicas=True, decode_responses=True)
                assert all(r.hget(f"shops:{i}", "name") == f"shop {i}" for i in range(100))
                print(len(r.get_primaries()), len(r.get_replicas()), len(r.cluster_nodes()))
                print(r.geosearch("shops", longitude=2.35, latitude=48.85, radius=200, unit="m", sort="ASC"))
                """;
        assertThat(run("/usr/bin/python3", "-c", program, HOST, port)).isEqualTo("2 1 3\n['0', '1']\n");
        assertThat(run("redis-cli", "-c", "-h", HOST, "-p", port, "HGET", "shops:7", "name"))
                .isEqualTo("shop 7\n");
    }

    @Test
    void theManualsExampleRuns(@TempDir Path folder) throws Exception {
        Matcher example = Pattern.compile("```java\\R(.*?)```\\R```text\\R(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../docs/cluster.md")));
        assertThat(example.find()).isTrue();
        Path source = Files.writeString(folder.resolve("Example.java"), example.group(1));
        assertThat(run(LoopbackCluster.java(source.toString(), "redis://" + other.address())))
                .isEqualToNormalizingNewlines(example.group(2));
    }
}
