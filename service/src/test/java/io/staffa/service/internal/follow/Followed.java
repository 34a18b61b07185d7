package io.staffa.service.internal.follow;

import static org.assertj.core.api.Assertions.assertThat;

import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.staffa.format.Row;
import io.staffa.format.storage.Storage;
import io.staffa.table.Table;
import io.staffa.table.TableOptions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** A source table, its copy, and followers of it in this JVM. */
final class Followed {
    final List<String> log = new CopyOnWriteArrayList<>();
    final Path path;
    String table;
    String user = "postgres";
    String database = "postgres";
    String slotName;
    Map<String, String> environment = Map.of();
    TableOptions options = TableOptions.defaults();
    Set<String> asText = Set.of();
    Set<String> skipped = Set.of();
    private final Postgres postgres;

    Followed(Postgres postgres, String table, Path path) {
        this.postgres = postgres;
        this.table = table;
        this.path = path;
    }

    String url() {
        return postgres.url(user, database);
    }

    FollowSettings settings(boolean once) {
        return new FollowSettings(
                new PostgresAddress(url(), environment),
                table,
                Storage.local(),
                path.toString(),
                options,
                slotName,
                asText,
                skipped,
                once);
    }

    void catchUp() throws InterruptedException {
        new Follower(settings(true), new PrometheusRegistry(), log::add).run();
    }

    void drop() throws InterruptedException {
        new Follower(settings(true), new PrometheusRegistry(), log::add).drop();
    }

    Running start() {
        return new Running();
    }

    List<String> snapshots() {
        return log.stream().filter(line -> line.startsWith("Taking")).toList();
    }

    String mark(String name) {
        try (Table copy = Table.open(path)) {
            return copy.mark(name).orElseThrow();
        }
    }

    String slot() {
        return mark("source.slot");
    }

    List<List<Object>> rows() {
        try (Table copy = Table.open(path)) {
            return copy.scan().rows().stream().map(Row::values).toList();
        }
    }

    /** Compares with what the driver reads, so it suits the types that have the same classes there. */
    void assertEqualsSource() throws SQLException {
        try (Connection connection = postgres.connect(database)) {
            List<List<Object>> source = Sql.rows(connection, "SELECT * FROM " + table, row -> {
                List<Object> values = new ArrayList<>();
                for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                    values.add(row.getObject(i));
                }
                return values;
            });
            List<List<Object>> copied = rows();
            assertThat(copied.size()).isEqualTo(source.size());
            Set<List<Object>> missing = new HashSet<>(source);
            copied.forEach(missing::remove);
            assertThat(missing).isEmpty();
        }
    }

    final class Running implements AutoCloseable {
        private final PrometheusRegistry metrics = new PrometheusRegistry();
        final Follower follower = new Follower(settings(false), metrics, log::add);
        volatile RuntimeException failure;
        private final Thread thread = new Thread(this::follow);

        private Running() {
            thread.start();
        }

        private void follow() {
            try {
                follower.run();
            } catch (InterruptedException stopped) {
                // It was closed.
            } catch (RuntimeException e) {
                failure = e;
            }
        }

        double metric(String name) {
            Object point = metrics.scrape().stream()
                    .filter(metric -> metric.getMetadata().getName().equals("staffa_follow_" + name))
                    .findFirst()
                    .orElseThrow()
                    .getDataPoints()
                    .get(0);
            return point instanceof GaugeDataPointSnapshot gauge
                    ? gauge.getValue()
                    : ((CounterDataPointSnapshot) point).getValue();
        }

        @Override
        public void close() {
            thread.interrupt();
            Eventually.holds(() -> assertThat(thread.isAlive()).isFalse());
        }
    }
}
