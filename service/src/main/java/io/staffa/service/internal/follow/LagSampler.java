package io.staffa.service.internal.follow;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.sql.SQLException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Tells the metrics how the server's log grows, even while the follower's own thread is busy with a snapshot or a long transaction. */
final class LagSampler implements AutoCloseable {
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("staffa-follow-lag", true));

    LagSampler(Control control, Slot slot, FollowMetrics metrics) {
        var unused = timer.scheduleWithFixedDelay(() -> sample(control, slot, metrics), 1, 1, TimeUnit.SECONDS);
    }

    private static void sample(Control control, Slot slot, FollowMetrics metrics) {
        try {
            metrics.sampled(control.ask(Server::positionOf), control.ask(slot::position));
        } catch (SQLException e) {
            // If the connection is lost, the follower's own thread finds that out.
        }
    }

    @Override
    public void close() {
        timer.shutdown();
    }
}
