package io.staffa.benchmarks.run;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.DoubleStream;

/** Times a task in rounds, until the JIT has settled. */
public final class Rounds {
    private static final int LEAST_CALLS = 3;
    /** A round of slow calls ends after this many times its length, even with fewer than the least calls. */
    private static final int LONGEST_OVERRUN = 4;
    /** Code that runs once a call is compiled only after thousands of calls, so quick calls get longer rounds. */
    private static final int QUICK_CALL_STRETCH = 3;

    private static final double QUICK_CALL_MILLIS = 1;
    private static final int MOST_ROUNDS = 8;
    private static final double SETTLED_COMPILING_SHARE = 0.1;

    private Rounds() {}

    /** One call to be timed. */
    public interface Task {
        void run() throws Exception;
    }

    /** One call, which returns the milliseconds of the part of it that counts. */
    public interface Sample {
        double millis() throws Exception;
    }

    /**
     * Returns the median wall time of a call, in milliseconds. The first round only warms up. The result is that of the
     * first later round in which the JIT was nearly idle, or else of the last that there is time for.
     */
    public static double medianMillis(double roundSeconds, Sample sample) throws Exception {
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        long start = System.nanoTime();
        double median = round(roundSeconds * 1e3, 1, sample);
        while (true) {
            double roundMillis = roundSeconds * 1e3 * (median < QUICK_CALL_MILLIS ? QUICK_CALL_STRETCH : 1);
            long compiledBefore = jit.getTotalCompilationTime();
            long roundStart = System.nanoTime();
            median = round(roundMillis, LEAST_CALLS, sample);
            long compiling = jit.getTotalCompilationTime() - compiledBefore;
            if (compiling < SETTLED_COMPILING_SHARE * millisSince(roundStart)
                    || millisSince(start) >= MOST_ROUNDS * roundMillis) {
                return median;
            }
        }
    }

    /** Returns the wall time of one call, in milliseconds. */
    public static double millis(Task task) throws Exception {
        long start = System.nanoTime();
        task.run();
        return millisSince(start);
    }

    public static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private static double round(double roundMillis, int leastCalls, Sample sample) throws Exception {
        DoubleStream.Builder times = DoubleStream.builder();
        long start = System.nanoTime();
        int calls = 0;
        do {
            times.add(sample.millis());
            calls++;
        } while (millisSince(start) < roundMillis * (calls < leastCalls ? LONGEST_OVERRUN : 1));
        return median(times.build());
    }

    private static double millisSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e6;
    }
}
