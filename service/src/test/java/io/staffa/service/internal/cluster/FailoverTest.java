package io.staffa.service.internal.cluster;

import static io.staffa.service.internal.cluster.LoopbackCluster.SHOPS;
import static io.staffa.service.internal.cluster.LoopbackCluster.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.GeoArgs;
import io.lettuce.core.GeoSearch;
import io.lettuce.core.ReadFrom;
import io.lettuce.core.RedisException;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.sync.RedisClusterCommands;
import io.staffa.service.internal.cluster.LoopbackCluster.Child;
import io.staffa.service.internal.cluster.LoopbackCluster.Running;
import io.staffa.service.internal.cluster.Membership.Member;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nodes are killed while clients read, and no reply may be wrong. */
class FailoverTest {
    @TempDir
    Path folder;

    /** It prints its timings. The property sets ZooKeeper's tick, up to which the end of a session is rounded. */
    @Test
    void aReplicaTakesOver() throws Exception {
        try (LoopbackCluster cluster =
                new LoopbackCluster(folder, Integer.getInteger("staffa.tick", 500), Duration.ofSeconds(4))) {
            cluster.admin.add(cluster.shopsAs("shops"));
            Child primary = cluster.child(0);
            Running replica = cluster.node("a");
            try (Reader ofPrimary = new Reader(cluster.lettuce(primary.port()), ReadFrom.UPSTREAM);
                    Reader ofAny = new Reader(cluster.lettuce(primary.port()), ReadFrom.ANY)) {
                ofPrimary.awaitMore();
                ofAny.awaitMore();
                assertThat(replica.membership().isPrimary()).isFalse();
                long start = System.nanoTime();
                primary.kill();
                await(replica.membership()::isPrimary, true);
                long promotion = System.nanoTime() - start;
                ofPrimary.awaitMore();
                ofAny.awaitMore();
                System.out.printf(
                        "Failover: promoted after %d ms; longest pause %d ms from the primary, %d ms from any node%n",
                        TimeUnit.NANOSECONDS.toMillis(promotion), ofPrimary.longestMillis(), ofAny.longestMillis());
            }
        }
    }

    @Test
    void aNodeRestartsAtItsAddressWhileItsOldSessionLasts() throws Exception {
        try (LoopbackCluster cluster = new LoopbackCluster(folder, 500, Duration.ofMinutes(1))) {
            cluster.admin.add(cluster.shopsAs("shops"));
            Child node = cluster.child(0);
            List<NodeEntry> before = cluster.admin.status().nodes();
            try (Reader reader = new Reader(cluster.lettuce(node.port()), ReadFrom.UPSTREAM)) {
                reader.awaitMore();
                node.kill();
                cluster.child(node.port());
                reader.awaitMore();
            }
            Topology after = cluster.admin.status();
            assertThat(after.members(null)).extracting(Member::port).containsExactly(node.port());
            assertThat(after.nodes()).isNotEqualTo(before);
        }
    }

    /** Reads without a pause, and checks each reply. */
    private static final class Reader implements AutoCloseable {
        private final AtomicLong rounds = new AtomicLong();
        private final AtomicLong longestPause = new AtomicLong();
        private final FutureTask<Void> task;
        private volatile boolean closed;

        Reader(RedisClusterClient client, ReadFrom nodes) {
            var connection = client.connect();
            connection.setReadFrom(nodes);
            var redis = connection.sync();
            task = new FutureTask<>(() -> {
                long lastReply = System.nanoTime();
                boolean wasReset = false;
                while (!closed) {
                    try {
                        check(redis, (int) (rounds.get() % SHOPS));
                    } catch (RedisException e) {
                        // Lettuce fails the request that a reset cuts off, and sends the later ones again.
                        if (wasReset || !(e.getCause() instanceof IOException)) {
                            throw e;
                        }
                        wasReset = true;
                        continue;
                    }
                    long now = System.nanoTime();
                    longestPause.accumulateAndGet(now - lastReply, Math::max);
                    lastReply = now;
                    rounds.incrementAndGet();
                }
                return null;
            });
            new Thread(task).start();
        }

        private static void check(RedisClusterCommands<String, String> redis, int id) {
            assertThat(redis.hget("shops:" + id, "name")).isEqualTo("shop " + id);
            assertThat(redis.geosearch(
                            "shops",
                            GeoSearch.fromCoordinates(2.35, LoopbackCluster.latitudeOf(id)),
                            GeoSearch.byRadius(50, GeoArgs.Unit.m)))
                    .containsExactly(Integer.toString(id));
        }

        void awaitMore() throws InterruptedException {
            long goal = rounds.get() + SHOPS;
            await(() -> task.isDone() || rounds.get() >= goal, true);
        }

        long longestMillis() {
            return TimeUnit.NANOSECONDS.toMillis(longestPause.get());
        }

        /** Throws what a read did. */
        @Override
        public void close() throws Exception {
            closed = true;
            task.get();
        }
    }
}
