package io.staffa.benchmarks.service;

import io.staffa.benchmarks.report.MarkdownTable;
import io.staffa.benchmarks.report.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of {@link ServiceBenchmark}'s figures, and the figures as Markdown tables. */
public final class ServiceReport {
    static final String STAFFA = "staffa";
    static final String REDIS = "redis";
    static final String POSTGIS = "postgis";
    static final String POSTGIS_BY_CATEGORY = "postgis-partial-indexes";

    /** Starts the key of a figure that was taken under the feed, or after it. */
    static final String FED = "fed.";

    static final String CPU = ".cpu";
    static final String MEDIAN = ".median";
    static final String TAIL = ".p99";
    static final String MEMORY = "memory";
    static final String START = "start";
    static final String CIRCLE_ROWS = "circle.rows";
    static final String COPY = "copy";
    static final String FEED_RATE = "feed.rate";
    static final String VISIBLE = "visible";
    static final String FOLLOWER_CPU = "follower.cpu";
    static final String FOLLOWER_MEMORY = "follower.memory";
    static final String CATCH_UP = "catch-up.rate";
    static final String CAUGHT_UP_SIZE = "catch-up.size";

    private static final List<String> NAMES = List.of(STAFFA, REDIS, POSTGIS, POSTGIS_BY_CATEGORY);
    private static final double MICROS = 1e-3;
    private static final double MEGABYTES = 1e6;

    private record Line(String key, String description, double unit) {}

    private static final List<Line> FOLLOWING = List.of(
            new Line(CIRCLE_ROWS, "Rows that a 1 km search finds, on average", 1),
            new Line(COPY, "The follower's first copy, s", 1e3),
            new Line(FEED_RATE, "Changes a second in the feed", 1),
            new Line(VISIBLE + MEDIAN, "Commit to visible, median ms", 1),
            new Line(VISIBLE + TAIL, "Commit to visible, 99th percentile ms", 1),
            new Line(FOLLOWER_CPU, "The follower's CPU under the feed, ms a second", 1),
            new Line(FOLLOWER_MEMORY, "The follower's resident memory, MB", MEGABYTES),
            new Line(CATCH_UP, "Changes a second when catching up", 1),
            new Line(CAUGHT_UP_SIZE, "On disk after catching up, MB", MEGABYTES));

    private ServiceReport() {}

    public static String of(Results results) {
        List<String> columns = new ArrayList<>(NAMES);
        columns.addAll(List.of("Best peer / Staffa", "Staffa under the feed", "Fed / quiet"));
        StringBuilder text = new StringBuilder(MarkdownTable.header(List.of("Key", "Work"), columns));
        comparisons().forEach(line -> text.append(compared(results, line)));
        text.append('\n').append(MarkdownTable.header(List.of("Key", "Work"), List.of(STAFFA)));
        for (Line line : FOLLOWING) {
            text.append(MarkdownTable.row(
                    line.key,
                    line.description,
                    MarkdownTable.shown(results.row(line.key).get(STAFFA), line.unit)));
        }
        return text.toString();
    }

    private static List<Line> comparisons() {
        List<Line> lines = new ArrayList<>();
        for (Work work : Work.values()) {
            lines.add(new Line(work.key + CPU, work.description + ", server CPU µs", MICROS));
            lines.add(new Line(work.key + MEDIAN, "Its latency, median µs", MICROS));
            lines.add(new Line(work.key + TAIL, "Its latency, 99th percentile µs", MICROS));
        }
        lines.add(new Line(MEMORY, "Resident memory under load, MB", MEGABYTES));
        lines.add(new Line(START, "Start to first answer, ms", 1));
        lines.add(new Line(Results.SIZE, "On disk, MB", MEGABYTES));
        return lines;
    }

    private static String compared(Results results, Line line) {
        Map<String, Number> figures = results.row(line.key);
        Number fed = results.row(FED + line.key).get(STAFFA);
        List<String> cells = new ArrayList<>(List.of(line.key, line.description));
        NAMES.forEach(name -> cells.add(MarkdownTable.shown(figures.get(name), line.unit)));
        cells.add(ratio(figures.get(MarkdownTable.best(figures, name -> !name.equals(STAFFA))), figures.get(STAFFA)));
        cells.add(MarkdownTable.shown(fed, line.unit));
        cells.add(ratio(fed, figures.get(STAFFA)));
        return MarkdownTable.row(cells.toArray(String[]::new));
    }

    /** A very short round may be charged no CPU at all. */
    private static String ratio(@Nullable Number figure, @Nullable Number base) {
        return base == null || base.doubleValue() == 0 ? "" : MarkdownTable.shown(figure, base.doubleValue());
    }
}
