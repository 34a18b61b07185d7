package io.staffa.benchmarks.workload;

/** A value to look for, and the checksum of its rows by plain loops. */
public record Probe(long value, long checksum) {
    public void check(long found) {
        if (found != checksum) {
            throw new IllegalStateException("The rows of " + value + " have checksum " + found + ", not " + checksum);
        }
    }
}
