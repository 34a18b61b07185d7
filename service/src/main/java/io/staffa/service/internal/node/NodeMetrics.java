package io.staffa.service.internal.node;

import static io.staffa.service.internal.node.NodeStatus.secondsOf;

import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.staffa.service.internal.cluster.Membership;
import io.staffa.service.internal.node.RequestCounts.Totals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A node's status as Prometheus's metrics. */
final class NodeMetrics {
    private final NodeStatus node;
    private final List<MetricSnapshot> metrics = new ArrayList<>();

    private NodeMetrics(NodeStatus node) {
        this.node = node;
    }

    static MetricSnapshots of(NodeStatus node) {
        return new NodeMetrics(node).collect();
    }

    private MetricSnapshots collect() {
        byCommand("staffa_requests", "Requests answered.", Totals::requests);
        byCommand("staffa_request_errors", "Requests answered with an error.", Totals::errors);
        durations();
        gauge("staffa_connections", "Redis clients that are connected.", node.connections());
        gauge("staffa_connections_limit", "The most Redis clients that are let in.", node.mostConnections());
        gauge("staffa_heap_used_bytes", "Java heap in use, with its garbage.", (double) node.heapBytes());
        gauge("staffa_heap_limit_bytes", "The most Java heap.", (double) node.mostHeapBytes());
        byTable("staffa_table_open", "1 once the table can be read.", table -> table.isOpen() ? 1 : 0);
        byTable("staffa_table_version", "The version that is served.", TableStatus::version);
        byTable("staffa_table_rows", "The rows of that version.", TableStatus::rows);
        byTable(
                "staffa_table_lag_seconds",
                "How long the latest change took from its source to this node, or 0 while the table is idle.",
                table -> secondsOf(table.lag().orElse(Duration.ZERO)));
        byTable(
                "staffa_table_unchecked_seconds",
                "The time since the served version was last known to be the newest.",
                table -> secondsOf(table.unchecked()));
        Membership cluster = node.cluster();
        if (cluster != null) {
            gauge(
                    "staffa_zookeeper_connected",
                    "1 while the node hears from ZooKeeper.",
                    cluster.isConnected() ? 1 : 0);
            gauge(
                    "staffa_primary",
                    "1 while the node is its shard's primary.",
                    cluster.members().stream().anyMatch(member -> member.isSelf() && member.isPrimary()) ? 1 : 0);
        }
        return new MetricSnapshots(metrics);
    }

    private void gauge(String name, String help, double value) {
        metrics.add(GaugeSnapshot.builder()
                .name(name)
                .help(help)
                .dataPoint(GaugeDataPointSnapshot.builder().value(value).build())
                .build());
    }

    private void byTable(String name, String help, ToDoubleFunction<TableStatus> value) {
        GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(help);
        for (TableStatus table : node.tables()) {
            gauge.dataPoint(GaugeDataPointSnapshot.builder()
                    .labels(Labels.of("table", table.name()))
                    .value(value.applyAsDouble(table))
                    .build());
        }
        metrics.add(gauge.build());
    }

    private void byCommand(String name, String help, ToDoubleFunction<Totals> value) {
        CounterSnapshot.Builder counter = CounterSnapshot.builder().name(name).help(help);
        for (Totals totals : node.requests()) {
            counter.dataPoint(CounterDataPointSnapshot.builder()
                    .labels(labelsOf(totals))
                    .value(value.applyAsDouble(totals))
                    .build());
        }
        metrics.add(counter.build());
    }

    private void durations() {
        List<Double> bounds = new ArrayList<>(RequestCounts.BOUND_SECONDS);
        bounds.add(Double.POSITIVE_INFINITY);
        HistogramSnapshot.Builder histogram = HistogramSnapshot.builder()
                .name("staffa_request_duration_seconds")
                .help("The time from reading a request to having its reply.");
        for (Totals totals : node.requests()) {
            histogram.dataPoint(HistogramDataPointSnapshot.builder()
                    .labels(labelsOf(totals))
                    .classicHistogramBuckets(ClassicHistogramBuckets.of(bounds, totals.buckets()))
                    .sum(totals.seconds())
                    .build());
        }
        metrics.add(histogram.build());
    }

    private static Labels labelsOf(Totals totals) {
        return Labels.of("command", totals.command());
    }
}
