package io.staffa.service.internal.node;

import io.staffa.service.internal.page.TrialSearch;
import io.staffa.service.internal.tables.ServedTable;
import io.staffa.service.internal.tables.View;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A served table at one moment. Its version and rows are 0 until it is open.
 *
 * @param placeColumns the columns that a search can filter by, or none if it has no places
 * @param lag nothing while it is idle
 * @param unchecked the time since its version was last known to be the newest
 * @param failure why the last look for a new version failed
 */
record TableStatus(
        String name,
        boolean isOpen,
        long version,
        long rows,
        List<String> placeColumns,
        Optional<Duration> lag,
        Duration unchecked,
        Optional<String> failure) {
    /** One failed look is no reason to send clients elsewhere. */
    static final Duration STALE = Duration.ofMinutes(1);

    static TableStatus of(ServedTable table, Lags lags, Instant now) {
        Duration unchecked = Duration.between(table.checked(), now);
        try (View view = table.viewIfOpen()) {
            return new TableStatus(
                    table.source().name(),
                    view != null,
                    view == null ? 0 : view.version(),
                    view == null ? 0 : view.table().rowCount(),
                    view == null || view.geometry() == null ? List.of() : TrialSearch.plainColumnsOf(view),
                    lags.of(table, now),
                    unchecked.isNegative() ? Duration.ZERO : unchecked,
                    table.problem());
        }
    }

    /** Returns why clients should not rely on it, if they should not. */
    Optional<String> problem() {
        if (isOpen && unchecked.compareTo(STALE) < 0) {
            return Optional.empty();
        }
        String state = isOpen ? "may have been out of date for " + unchecked.toSeconds() + " s" : "is not open";
        return Optional.of("The table " + name + " " + state + ". " + failure.orElse("Its storage has not answered"));
    }
}
