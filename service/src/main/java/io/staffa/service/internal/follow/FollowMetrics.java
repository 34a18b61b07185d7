package io.staffa.service.internal.follow;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** How a follower is doing. One thread tells it, apart from {@link #sampled}, and any may ask. */
final class FollowMetrics {
    enum Phase {
        DISCONNECTED,
        STANDBY,
        COPYING,
        STREAMING
    }

    private static final String PREFIX = "staffa_follow_";

    final Counter snapshots;
    final Counter reconnects;
    final Counter commits;
    private final Counter changes;
    private volatile Phase phase = Phase.DISCONNECTED;
    private volatile long serverPosition;
    private volatile long storedPosition;

    /** The table is known to have all that was committed before this. */
    private volatile Instant completeUntil = Instant.now();

    /** Where the server was at some time. Once the table is there too, it is complete until that time. */
    private @Nullable Sighting awaited;

    private record Sighting(long position, Instant time) {}

    FollowMetrics(PrometheusRegistry registry) {
        changes = counter(registry, "changes", "Inserts, updates, deletes and truncations applied");
        commits = counter(registry, "commits", "Commits of the stream to the table");
        snapshots = counter(registry, "snapshots", "Whole copies of the source");
        reconnects = counter(registry, "reconnects", "Attempts to connect again after a failure");
        gauge(
                registry,
                "lag_seconds",
                "Time since the table was last known to have every commit",
                () -> phase == Phase.STANDBY
                        ? 0
                        : Math.max(
                                0,
                                Duration.between(completeUntil, Instant.now()).toMillis() / 1e3));
        gauge(
                registry,
                "lag_bytes",
                "The server's log beyond the table's position",
                () -> phase == Phase.STANDBY || storedPosition == 0
                        ? 0
                        : (double) Math.max(0, serverPosition - storedPosition));
        gauge(registry, "connected", "1 while connected to PostgreSQL", () -> phase == Phase.DISCONNECTED ? 0 : 1);
        gauge(registry, "standby", "1 while another follower has the slot", () -> phase == Phase.STANDBY ? 1 : 0);
    }

    Phase phase() {
        return phase;
    }

    void enter(Phase next) {
        if (phase == Phase.STANDBY) {
            completeUntil = Instant.now();
        }
        phase = next;
    }

    void serverIsAt(long position) {
        serverPosition = position;
        if (awaited == null) {
            awaited = new Sighting(position, Instant.now());
        }
    }

    /** Takes, on any thread, where the server and the slot are. While a table is copied, its position is to be the slot's. */
    void sampled(long server, long slot) {
        serverPosition = server;
        if (phase == Phase.COPYING) {
            storedPosition = slot;
        }
    }

    void stored(long position) {
        storedPosition = position;
        reached(position);
    }

    /** Says that the table has every change before a position, whether or not it has stored that. */
    void reached(long position) {
        if (awaited != null && position >= awaited.position) {
            completeAt(awaited.time);
            awaited = null;
        }
    }

    void committed(long count, Instant lastChangeTime) {
        commits.inc();
        changes.inc(count);
        completeAt(lastChangeTime);
    }

    private void completeAt(Instant time) {
        if (time.isAfter(completeUntil)) {
            completeUntil = time;
        }
    }

    private static Counter counter(PrometheusRegistry registry, String name, String help) {
        return Counter.builder()
                .name(PREFIX + name + "_total")
                .help(help)
                .withoutExemplars()
                .register(registry);
    }

    private static void gauge(PrometheusRegistry registry, String name, String help, DoubleSupplier value) {
        GaugeWithCallback.builder()
                .name(PREFIX + name)
                .help(help)
                .callback(gauge -> gauge.call(value.getAsDouble()))
                .register(registry);
    }
}
