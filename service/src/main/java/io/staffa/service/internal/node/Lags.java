package io.staffa.service.internal.node;

import io.staffa.service.internal.follow.Follower;
import io.staffa.service.internal.tables.ServedTable;
import io.staffa.service.internal.tables.View;
import io.staffa.table.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/** How long each table's latest change took to reach this node's clients. Thread-safe. */
final class Lags {
    /** A table that has not changed for so long is idle, and so not late. */
    static final Duration IDLE = Duration.ofMinutes(1);

    private final Map<ServedTable, Arrival> latest = Collections.synchronizedMap(new WeakHashMap<>());

    /** When the newest version was shown, and then when the latest change was, which may be earlier. */
    private record Arrival(Instant shown, Instant changeShown, Optional<Instant> sourceTime, Optional<Duration> lag) {}

    /** Notes the version that a table shows. The first has no lag, as it may be much older than the node. */
    void note(ServedTable table) {
        Arrival before = latest.get(table);
        Instant shown = table.shown();
        try (View view = table.viewIfOpen()) {
            if (view == null || (before != null && before.shown().equals(shown))) {
                return;
            }
            Optional<Instant> sourceTime = view.table().mark(Follower.TIME_MARK).flatMap(Lags::instantOf);
            if (before != null && sourceTime.isPresent() && sourceTime.equals(before.sourceTime())) {
                // A compaction, or a follower that only stores its position, changes no row.
                latest.put(table, new Arrival(shown, before.changeShown(), sourceTime, before.lag()));
                return;
            }
            Optional<Instant> changed = before == null
                    ? Optional.empty()
                    : sourceTime.or(() -> view.table().snapshot().map(Snapshot::committed));
            // The other machine's clock may be ahead.
            Optional<Duration> lag =
                    changed.map(time -> time.isAfter(shown) ? Duration.ZERO : Duration.between(time, shown));
            latest.put(table, new Arrival(shown, shown, sourceTime, lag));
        }
    }

    /** Returns nothing for a table that is idle. */
    Optional<Duration> of(ServedTable table, Instant now) {
        return Optional.ofNullable(latest.get(table))
                .filter(arrival -> now.isBefore(arrival.changeShown().plus(IDLE)))
                .flatMap(Arrival::lag);
    }

    private static Optional<Instant> instantOf(String mark) {
        try {
            return Optional.of(Instant.parse(mark));
        } catch (DateTimeParseException anotherWritersMark) {
            return Optional.empty();
        }
    }
}
