package io.staffa.benchmarks.service;

import io.staffa.benchmarks.report.Results;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Sends requests one at a time, and measures the server's CPU and the client's wait for each. */
final class RequestTimer {
    private static final int ROUNDS = 3;
    private static final int MOST_WARM_UPS = 12;

    private static final double SETTLED_COMPILING_SHARE = 0.03;

    private final List<Request> requests;
    private final double roundSeconds;
    private final Results results;
    private final Consumer<String> progress;

    /** It only moves on, so that no round finds its rows cached by the one before. */
    private int next;

    RequestTimer(List<Request> requests, double roundSeconds, Results results, Consumer<String> progress) {
        this.requests = requests;
        this.roundSeconds = roundSeconds;
        this.results = results;
        this.progress = progress;
    }

    /** The contenders take turns, so that a slow spell of the machine falls on all. The prefix starts each key. */
    void measure(String prefix, List<Contender> contenders) throws IOException, SQLException {
        List<Trial> trials = new ArrayList<>();
        for (Contender contender : contenders) {
            warmUp(contender);
            contender.works().forEach(work -> trials.add(new Trial(contender, work)));
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (Trial trial : trials) {
                trial.runRound();
            }
        }
        for (Trial trial : trials) {
            String key = prefix + trial.work.key;
            String name = trial.contender.name();
            results.add(key + ServiceReport.CPU, name, trial.cpuMillis / trial.count);
            trial.waits.report(results, key, name);
            Number most = results.row(prefix + ServiceReport.MEMORY).getOrDefault(name, 0);
            results.add(prefix + ServiceReport.MEMORY, name, Math.max(most.longValue(), trial.mostResidentBytes));
        }
    }

    /** Does all of a server's work, again and again until its JIT, if it has one, is nearly idle. */
    private void warmUp(Contender contender) throws IOException, SQLException {
        Usage usage = contender.server().usage();
        for (int pass = 0; pass < MOST_WARM_UPS; pass++) {
            double cpuBefore = usage.cpuMillis();
            double compilingBefore = usage.compilingMillis();
            for (Work work : contender.works()) {
                new Trial(contender, work).runRound();
            }
            if (usage.compilingMillis() - compilingBefore
                    <= SETTLED_COMPILING_SHARE * (usage.cpuMillis() - cpuBefore)) {
                return;
            }
        }
        progress.accept("The JIT of " + contender.name() + " is still at work, and counts in its CPU");
    }

    private final class Trial {
        final Contender contender;
        final Work work;
        final Samples waits = new Samples();
        double cpuMillis;
        long count;
        long mostResidentBytes;

        Trial(Contender contender, Work work) {
            this.contender = contender;
            this.work = work;
        }

        void runRound() throws SQLException {
            Usage usage = contender.server().usage();
            double cpuBefore = usage.cpuMillis();
            long end = System.nanoTime() + (long) (roundSeconds * 1e9);
            do {
                Request request = requests.get(next);
                next = (next + 1) % requests.size();
                long start = System.nanoTime();
                contender.client().ask(work, request);
                waits.addSince(start);
                count++;
            } while (System.nanoTime() - end < 0);
            cpuMillis += usage.cpuMillis() - cpuBefore;
            mostResidentBytes = Math.max(mostResidentBytes, usage.residentBytes());
        }
    }
}
