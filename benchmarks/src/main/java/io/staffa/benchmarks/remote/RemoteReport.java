package io.staffa.benchmarks.remote;

import static io.staffa.benchmarks.report.MarkdownTable.best;
import static io.staffa.benchmarks.report.MarkdownTable.header;
import static io.staffa.benchmarks.report.MarkdownTable.rounded;
import static io.staffa.benchmarks.report.MarkdownTable.row;
import static io.staffa.benchmarks.report.MarkdownTable.shown;
import static io.staffa.benchmarks.report.MarkdownTable.speed;

import io.staffa.benchmarks.contender.RemoteContender;
import io.staffa.benchmarks.contender.parquet.RemoteParquet;
import io.staffa.benchmarks.contender.staffa.Layout;
import io.staffa.benchmarks.contender.staffa.StaffaContender;
import io.staffa.benchmarks.report.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The results on S3: the conditions, Staffa beside the fastest Parquet of each kind of reader, and then every contender's time. */
public final class RemoteReport {
    /** Added to a scan's key: the bytes that its columns take. */
    static final String NEEDED = ".needed-bytes";

    private static final String ROUND_TRIPS = ".round-trips";
    private static final String SERVER = "server";
    private static final String REQUEST_MILLIS = "request-ms";
    private static final String REQUEST_RATE = "requests/s";
    private static final String BANDWIDTH = "MB/s";

    private final RemoteBenchmark benchmark;
    private final Results results;

    private RemoteReport(RemoteBenchmark benchmark, Results results) {
        this.benchmark = benchmark;
        this.results = results;
    }

    public static String of(RemoteBenchmark benchmark, Results results) {
        RemoteReport report = new RemoteReport(benchmark, results);
        return report.conditions() + "\n"
                + report.comparison("parquet-java", name -> !name.endsWith(RemoteParquet.PLANNED)) + "\n"
                + report.comparison("planned Parquet", name -> name.endsWith(RemoteParquet.PLANNED)) + "\n"
                + report.contenders();
    }

    static String sizeKey(Layout layout) {
        return Results.SIZE + "/" + layout.name();
    }

    static void add(Results results, ServerSpeed server) {
        results.add(SERVER, REQUEST_MILLIS, server.requestMillis());
        results.add(SERVER, REQUEST_RATE, server.requestsPerSecond());
        results.add(SERVER, BANDWIDTH, server.bandwidth());
    }

    static void add(Results results, RemoteWork work, String contender, Meter.Figures figures) {
        results.add(work.key(), contender, figures.millis());
        results.add(work.key() + Results.CALLS, contender, figures.requests());
        results.add(work.key() + ROUND_TRIPS, contender, figures.roundTrips());
        results.add(work.key() + Results.BYTES, contender, figures.bytes());
    }

    private String conditions() {
        Network network = benchmark.network();
        return """
                Each request waits %s ms. A connection carries at most %s MB/s, and all together %s MB/s. Threads: %d.
                Without those limits a small request takes %s ms, and the server gives %s of them a second, or %s MB/s.
                """.formatted(
                        network.latencyMillis(),
                        network.connectionBandwidth(),
                        network.totalBandwidth(),
                        benchmark.threads(),
                        figure(SERVER, REQUEST_MILLIS, 1),
                        figure(SERVER, REQUEST_RATE, 1),
                        figure(SERVER, BANDWIDTH, 1));
    }

    private String comparison(String peer, Predicate<String> isPeer) {
        StringBuilder table = new StringBuilder(header(
                List.of("Key", "Work", "Staffa against " + peer, "Best Parquet"),
                List.of("Staffa ms", "Requests", "In a row", "MB", "Parquet ms", "Requests", "In a row", "MB")));
        for (RemoteWork work : benchmark.works()) {
            String key = work.key();
            Map<String, Number> times = results.row(key);
            String staffa = best(times, RemoteReport::isStaffa);
            String parquet = best(times, name -> !isStaffa(name) && isPeer.test(name));
            Number own = times.get(staffa);
            Number other = times.get(parquet);
            Number needed = results.row(key + NEEDED).get(staffa);
            List<String> cells = new ArrayList<>(List.of(
                    key,
                    work.description()
                            + (needed == null ? "" : ", of " + rounded(needed.doubleValue() / 1e6) + " MB in Staffa"),
                    own == null || other == null ? "" : speed(own.doubleValue() / other.doubleValue()),
                    parquet));
            for (String name : List.of(staffa, parquet)) {
                cells.addAll(List.of(
                        figure(key, name, 1),
                        figure(key + Results.CALLS, name, 1),
                        figure(key + ROUND_TRIPS, name, 1),
                        figure(key + Results.BYTES, name, 1e6)));
            }
            table.append(row(cells.toArray(String[]::new)));
        }
        return table.toString();
    }

    private String contenders() {
        StringBuilder table = new StringBuilder(header(List.of("MB, and median ms"), names().toList()));
        Stream.of(Layout.FILE, RemoteWork.TABLE).forEach(layout -> table.append(line(sizeKey(layout), 1e6)));
        benchmark.works().forEach(work -> table.append(line(work.key(), 1)));
        return table.toString();
    }

    private String line(String key, double unit) {
        return row(Stream.concat(Stream.of(key), names().map(name -> figure(key, name, unit)))
                .toArray(String[]::new));
    }

    private Stream<String> names() {
        return benchmark.chosen().stream().map(RemoteContender::name);
    }

    private String figure(String key, String name, double unit) {
        return shown(results.row(key).get(name), unit);
    }

    private static boolean isStaffa(String name) {
        return name.startsWith(StaffaContender.DEFAULT_NAME);
    }
}
