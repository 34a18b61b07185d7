package io.staffa.benchmarks.remote;

/**
 * What lies between client and server.
 *
 * @param latencyMillis what is added to each request
 * @param connectionBandwidth the most that one connection carries, in MB/s
 * @param totalBandwidth the most that all carry together, in MB/s
 */
public record Network(double latencyMillis, double connectionBandwidth, double totalBandwidth) {
    static final Network UNLIMITED = new Network(0, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
}
