package io.staffa.benchmarks.spatial;

import io.staffa.benchmarks.data.Places;
import io.staffa.benchmarks.run.Rounds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** Times work, and checks the answers that the timed calls gave. */
final class Stopwatch {
    /** Long work is repeated for this many rounds' time. */
    private static final int REPEAT_ROUNDS = 4;

    private final List<Probe> probes;
    private final List<BruteForce> truths;
    private final double roundSeconds;

    interface Query<T> {
        T at(Probe probe) throws IOException;
    }

    Stopwatch(Places places, List<Probe> probes, double roundSeconds) {
        this.probes = probes;
        this.truths = probes.parallelStream()
                .map(probe -> new BruteForce(places, probe))
                .toList();
        this.roundSeconds = roundSeconds;
    }

    /** Returns a query's mean milliseconds, in the median pass over the probes. */
    <T> double query(String contender, Query<T> query, BiPredicate<BruteForce, T> isRight) throws Exception {
        List<T> answers = new ArrayList<>();
        double millis = Rounds.medianMillis(
                roundSeconds,
                () -> Rounds.millis(() -> {
                    answers.clear();
                    for (Probe probe : probes) {
                        answers.add(query.at(probe));
                    }
                }));
        check(contender, answers, isRight);
        return millis / probes.size();
    }

    /** Returns the milliseconds of the fastest run. Work that takes seconds runs once. */
    double fastest(Rounds.Task task) throws Exception {
        double least = Double.POSITIVE_INFINITY;
        double spent = 0;
        if (roundSeconds > 0) {
            System.gc(); // So that nobody pays for the last contender's garbage.
        }
        do {
            double millis = Rounds.millis(task);
            least = Math.min(least, millis);
            spent += millis;
        } while (spent < REPEAT_ROUNDS * roundSeconds * 1e3);
        return least;
    }

    /** Checks answers that are in the order of the probes. Any beyond this one's probes are passed over. */
    <T> void check(String contender, List<T> answers, BiPredicate<BruteForce, T> isRight) throws IOException {
        for (Probe probe : probes) {
            if (!isRight.test(truths.get(probe.id()), answers.get(probe.id()))) {
                throw new IOException(contender + " differs from brute force at " + probe);
            }
        }
    }
}
