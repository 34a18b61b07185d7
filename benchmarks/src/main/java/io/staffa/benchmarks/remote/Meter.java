package io.staffa.benchmarks.remote;

import io.staffa.benchmarks.run.Rounds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Times calls across a network, and counts their requests. */
record Meter(Link link, Network network, double roundSeconds) {
    private static final int LEAST_CALLS = 5;

    /** A call's figures, or the median of each over several calls. */
    record Figures(double millis, double requests, double roundTrips, double bytes) {
        String summary() {
            return "%.0f ms, %.0f requests, %.0f in a row, %.0f kB"
                    .formatted(millis, requests, roundTrips, bytes / 1e3);
        }
    }

    /** The call with a number, which hands the part of it that counts to the timer. */
    interface Call {
        void run(int number, Timer timer) throws Exception;
    }

    interface Timer {
        void time(Rounds.Task task) throws Exception;
    }

    /** Warms the JVM and the connections up with no network in the way, as many more calls then fit in the time. */
    Figures measure(Call call) throws Exception {
        calls(call, Network.UNLIMITED, 1);
        List<Figures> calls = calls(call, network, roundSeconds == 0 ? 1 : LEAST_CALLS);
        return new Figures(
                median(calls, Figures::millis),
                median(calls, Figures::requests),
                median(calls, Figures::roundTrips),
                median(calls, Figures::bytes));
    }

    private List<Figures> calls(Call call, Network across, int least) throws Exception {
        List<Figures> calls = new ArrayList<>();
        long end = System.nanoTime() + (long) (2 * roundSeconds * 1e9);
        while (calls.size() < least || System.nanoTime() < end) {
            call.run(calls.size(), task -> {
                Traffic traffic = link.switchTo(across);
                double millis = Rounds.millis(task);
                Traffic.Counts counts = traffic.counts();
                link.switchTo(Network.UNLIMITED);
                calls.add(new Figures(millis, counts.requests(), counts.roundTrips(), (double) counts.bytes()));
            });
        }
        return calls;
    }

    private static double median(List<Figures> calls, ToDoubleFunction<Figures> figure) {
        return Rounds.median(calls.stream().mapToDouble(figure));
    }
}
