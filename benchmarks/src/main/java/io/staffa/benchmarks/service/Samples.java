package io.staffa.benchmarks.service;

import io.staffa.benchmarks.report.Results;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** Times, in milliseconds. */
final class Samples {
    private final DoubleStream.Builder millis = DoubleStream.builder();

    void addSince(long startNanos) {
        millis.add((System.nanoTime() - startNanos) / 1e6);
    }

    /** Reports their median and 99th percentile, after which none can be added. */
    void report(Results results, String key, String contender) {
        double[] sorted = millis.build().toArray();
        Arrays.sort(sorted);
        results.add(key + ServiceReport.MEDIAN, contender, sorted[sorted.length / 2]);
        results.add(key + ServiceReport.TAIL, contender, sorted[(int) (0.99 * sorted.length)]);
    }
}
