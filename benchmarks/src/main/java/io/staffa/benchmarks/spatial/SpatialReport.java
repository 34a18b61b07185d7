package io.staffa.benchmarks.spatial;

import io.staffa.benchmarks.report.Results;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.DoubleFunction;

/** One data set's table, printed a row at a time. */
record SpatialReport(String dataSet, Results results, PrintWriter out) {
    static final String STAFFA = "staffa";

    void start(int points) {
        out.format(Locale.ROOT, "%n%s, %,d points%n%n", dataSet, points).flush();
        out.format(
                        Locale.ROOT,
                        "| Key | Work | Staffa | Peer | Peer's figure | Peer / Staffa |%n|---|---|--:|---|--:|--:|%n")
                .flush();
    }

    void time(SpatialWorkload workload, double staffa, String peer, double millis) {
        row(workload.key(), workload.description(), staffa, peer, millis, workload::format);
    }

    void size(double staffa, String peer, double bytes) {
        row(Results.SIZE, "on disk", staffa, peer, bytes, size -> String.format(Locale.ROOT, "%.1f MB", size / 1e6));
    }

    private void row(String key, String work, double staffa, String peer, double figure, DoubleFunction<String> text) {
        results.add(dataSet + "." + key, STAFFA, staffa);
        results.add(dataSet + "." + key, peer, figure);
        out.format(
                        Locale.ROOT,
                        "| %s | %s | %s | %s | %s | %.2f |%n",
                        key,
                        work,
                        text.apply(staffa),
                        peer,
                        text.apply(figure),
                        figure / staffa)
                .flush();
    }
}
