package io.staffa.service.internal.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.service.internal.follow.Follower;
import io.staffa.service.internal.net.Access;
import io.staffa.service.internal.tables.ServedTable;
import io.staffa.service.internal.tables.ServedTables;
import io.staffa.table.TableChange;
import io.staffa.table.TableEditor;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

@Timeout(60)
class MetricsTest {
    private static final String LAG = "staffa_table_lag_seconds{table=\"shops\"}";

    @TempDir
    Path folder;

    @Test
    void countsRequestsErrorsAndClients() throws Exception {
        try (VisitedNode visited = new VisitedNode(SampleTables.shops(folder, 10));
                Jedis redis = new Jedis("127.0.0.1", visited.node.port())) {
            redis.zcard("shops");
            redis.zcard("shops");
            assertThatThrownBy(() -> redis.sendCommand(() -> new byte[] {'Z', 'C', 'A', 'R', 'D'}))
                    .hasMessageContaining("arguments");
            assertThatThrownBy(() -> redis.sendCommand(() -> new byte[] {'x'})).hasMessageContaining("unknown");
            assertThat(visited.metrics())
                    .containsEntry("staffa_requests_total{command=\"zcard\"}", 3.0)
                    .containsEntry("staffa_request_errors_total{command=\"zcard\"}", 1.0)
                    .containsEntry("staffa_request_duration_seconds_bucket{command=\"zcard\",le=\"+Inf\"}", 3.0)
                    .containsEntry("staffa_request_errors_total{command=\"unknown\"}", 1.0)
                    .containsEntry("staffa_connections", 1.0)
                    .containsEntry("staffa_connections_limit", 7.0)
                    .containsEntry("staffa_table_open{table=\"shops\"}", 1.0)
                    .containsEntry("staffa_table_rows{table=\"shops\"}", 10.0)
                    .doesNotContainKey("staffa_primary");
        }
    }

    @Test
    void aRequestIsInTheFirstBucketThatHoldsItsTime() {
        RequestCounts counts = new RequestCounts();
        for (long nanos : new long[] {10_000, 10_001, 25_000, 5_000_000_000L, 5_000_000_001L}) {
            counts.answered("ping", nanos, false);
        }
        RequestCounts.Totals totals = counts.totals().get(0);
        assertThat(RequestCounts.BOUND_SECONDS).startsWith(10e-6, 25e-6, 50e-6).endsWith(5.0);
        assertThat(totals.buckets()).startsWith(1L, 2L, 0L).endsWith(0L, 1L, 1L);
        assertThat(totals.seconds()).isEqualTo(10.000045002);
    }

    @Test
    void lagCountsFromTheSourcesCommit() throws Exception {
        try (VisitedNode visited = new VisitedNode(SampleTables.shops(folder, 10))) {
            assertThat(visited.metrics()).containsEntry(LAG, 0.0);
            try (TableChange change = TableEditor.at(folder.resolve("shops")).begin()) {
                change.delete(Filter.greater("id", 8));
                change.mark(Follower.TIME_MARK, Instant.now().minusSeconds(1000).toString());
                change.commit();
            }
            Map<String, Double> metrics = afterLagLeaves(0, visited);
            assertThat(metrics)
                    .containsEntry("staffa_table_version{table=\"shops\"}", 2.0)
                    .containsEntry("staffa_table_rows{table=\"shops\"}", 9.0);
            assertThat(metrics.get(LAG)).isBetween(1000.0, 1060.0);
        }
    }

    @Test
    void aCommitThatKeepsTheSourcesTimeIsNoChangeUnlessTheTableHasNone() throws Exception {
        Lags lags = new Lags();
        Semaphore versions = new Semaphore(0);
        try (ServedTables tables = new ServedTables((name, version) -> versions.release())) {
            ServedTable table = tables.put(SampleTables.shops(folder, 10));
            lags.note(table);
            TableEditor editor = TableEditor.at(folder.resolve("shops"));
            editor.delete(Filter.greater("id", 8));
            versions.acquire(2);
            lags.note(table);
            assertThat(lags.of(table, table.shown()).orElseThrow()).isLessThan(Duration.ofMinutes(1));

            List<Instant> shown = new ArrayList<>();
            for (String mark : List.of(Follower.TIME_MARK, "source.position")) {
                try (TableChange change = editor.begin()) {
                    change.mark(mark, Instant.EPOCH.toString());
                    change.commit();
                }
                versions.acquire();
                lags.note(table);
                shown.add(table.shown());
                assertThat(lags.of(table, table.shown())).contains(Duration.between(Instant.EPOCH, shown.get(0)));
            }
            assertThat(lags.of(table, shown.get(0).plus(Lags.IDLE))).isEmpty();
        }
    }

    @Test
    void aClusterAddsItsRoleAndZooKeeper() throws Exception {
        StagedCluster cluster = new StagedCluster();
        try (VisitedNode visited = new VisitedNode(Access.LOOPBACK, HttpPort.exactly(0), cluster)) {
            cluster.isConnected = false;
            assertThat(visited.metrics())
                    .containsEntry("staffa_zookeeper_connected", 0.0)
                    .containsEntry("staffa_primary", 1.0);
            cluster.isConnected = true;
            cluster.isDraining = true;
            assertThat(visited.metrics())
                    .containsEntry("staffa_zookeeper_connected", 1.0)
                    .containsEntry("staffa_primary", 0.0);
        }
    }

    private static Map<String, Double> afterLagLeaves(double old, VisitedNode visited) throws Exception {
        while (visited.metrics().get(LAG) == old) {
            Thread.sleep(10);
        }
        return visited.metrics();
    }
}
