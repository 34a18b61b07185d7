package io.staffa.benchmarks.service;

import static io.staffa.benchmarks.service.ServiceReport.STAFFA;

import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.run.ScratchFolder;
import io.staffa.benchmarks.service.Changes.Commit;
import java.util.List;
import java.util.Optional;

/** Measures a node and its follower while PostgreSQL takes changes, and then the follower on a backlog. */
record FeedBenchmark(StaffaCommands staffa, Contender node, Changes changes, Results results) {
    /** The rounds' lengths for which commits are watched. */
    private static final int WATCHED_ROUNDS = 20;

    void steady(RequestTimer timer, double roundSeconds) throws Exception {
        try (ServerProcess follower = staffa.follow()) {
            awaitVisible(follower, changes.commit());
            try (Feed feed = new Feed(changes)) {
                timer.measure(ServiceReport.FED, List.of(node));
                watchCommits(feed, follower, roundSeconds);
                results.add(ServiceReport.FEED_RATE, STAFFA, feed.stop());
            }
            awaitVisible(follower, changes.commit());
        }
        results.add(ServiceReport.FED + Results.SIZE, STAFFA, ScratchFolder.bytesIn(staffa.table()));
    }

    void catchUp(int transactions) throws Exception {
        Commit last = changes.commitMany(transactions);
        double millis = staffa.followOnce();
        awaitVisible(node.server(), last);
        results.add(ServiceReport.CATCH_UP, STAFFA, transactions * Changes.PER_TRANSACTION * 1e3 / millis);
        results.add(ServiceReport.CAUGHT_UP_SIZE, STAFFA, ScratchFolder.bytesIn(staffa.table()));
    }

    /** Runs apart from the searches, so that its polling does not count in their CPU. */
    private void watchCommits(Feed feed, ServerProcess follower, double roundSeconds) throws Exception {
        double cpuBefore = follower.usage().cpuMillis();
        double ageBefore = follower.ageMillis();
        Samples delays = new Samples();
        feed.skipCommits();
        for (int i = 0; i <= WATCHED_ROUNDS * roundSeconds * Feed.COMMITS_PER_SECOND; i++) {
            Commit commit = feed.nextCommit();
            awaitVisible(follower, commit);
            delays.addSince(commit.nanos());
        }
        delays.report(results, ServiceReport.VISIBLE, STAFFA);
        double cpuMillis = follower.usage().cpuMillis() - cpuBefore;
        results.add(ServiceReport.FOLLOWER_CPU, STAFFA, cpuMillis * 1e3 / (follower.ageMillis() - ageBefore));
        results.add(ServiceReport.FOLLOWER_MEMORY, STAFFA, follower.usage().residentBytes());
    }

    private void awaitVisible(ServerProcess awaited, Commit commit) throws Exception {
        awaited.await(() -> Optional.of(node.client().row(commit.insertedId())).filter(row -> !row.isEmpty()));
    }
}
