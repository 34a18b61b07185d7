package io.staffa.benchmarks.limits;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.staffa.benchmarks.contender.staffa.Layout;
import io.staffa.benchmarks.report.MarkdownTable;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.run.ChildJvm;
import io.staffa.benchmarks.run.Refusals;
import io.staffa.benchmarks.run.ScratchFolder;
import io.staffa.benchmarks.run.Settings;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs each large case under a small heap, and then compares two scales. Scale 1 gives the full sizes. */
public final class LimitsBenchmark {
    private static final String GROWTH = "growth";
    private static final int LARGER = 10;
    private static final double MEBIBYTE = 1 << 20;
    /** The collector is the one that a JVM picks by itself, not the one that steadies the other benchmarks. */
    private static final List<String> SMALL_HEAP = List.of("-Xms32m", "-Xmx512m", "-XX:-UseSerialGC", "-XX:+UseG1GC");

    private final Settings settings;
    private final Path folder;
    private final PrintWriter out;
    private final Results results =
            new Results(Stream.concat(keys().stream(), RowGrowth.LINES.stream().map(RowGrowth.Line::key))
                    .toList());

    private LimitsBenchmark(Settings settings, Path folder, PrintWriter out) {
        this.settings = settings;
        this.folder = folder;
        this.out = out;
    }

    public static List<String> keys() {
        return Stream.concat(cases(1).stream().map(LimitCase::key), Stream.of(GROWTH))
                .toList();
    }

    /** Prints each figure as it comes, and returns them all. */
    public static Results run(Settings settings, PrintWriter out) throws Exception {
        LimitsBenchmark benchmark = new LimitsBenchmark(
                settings, Files.createDirectories(settings.folder().root()), out);
        double scale = settings.folder().scale();
        List<LimitCase> chosen = cases(scale).stream()
                .filter(candidate -> settings.keys().contains(candidate.key()))
                .toList();
        if (!chosen.isEmpty()) {
            benchmark.printHead("Make and write, s", "Read and check, s", "File, MiB", "Peak heap, MiB");
        }
        for (LimitCase next : chosen) {
            benchmark.runCase(next, scale);
        }
        if (settings.keys().contains(GROWTH)) {
            benchmark.runGrowth(scale);
        }
        return benchmark.results;
    }

    static List<LimitCase> cases(double scale) {
        int keys = LimitCase.scaled(30_000_000, scale);
        return List.of(
                new SortedLineItems(LARGER * scale),
                new ManyColumns(LimitCase.scaled(10_000, scale)),
                new Blobs("values", 1 << 20, Blobs.Arrivals.SHUFFLED, LimitCase.scaled(2100, scale)),
                new Blobs("file", 4 << 10, Blobs.Arrivals.IN_ORDER, LimitCase.scaled(1_100_000, scale)),
                new LongInList(LimitCase.scaled(100_000, scale)),
                new DistinctKeys(DistinctKeys.Work.GROUP, Layout.FILE, keys),
                new DistinctKeys(DistinctKeys.Work.GROUP, Layout.TABLE, keys),
                new DistinctKeys(DistinctKeys.Work.ORDER, Layout.FILE, keys),
                new DistinctKeys(DistinctKeys.Work.ORDER, Layout.TABLE, keys));
    }

    private void runCase(LimitCase next, double scale) throws Exception {
        Path file = folder.resolve(next.key() + "-" + scale + ".staffa");
        if (!settings.reuse()) {
            ScratchFolder.delete(file);
        }
        try (ScratchFolder scratch = ScratchFolder.in(folder)) {
            Path json = scratch.path().resolve("figures.json");
            ChildJvm.run(
                    next.key(),
                    SMALL_HEAP,
                    CaseProcess.class,
                    List.of(next.key(), Double.toString(scale), file.toString(), json.toString()));
            Map<String, Number> figures = new ObjectMapper().readValue(json.toFile(), new TypeReference<>() {});
            figures.forEach((name, figure) -> results.add(next.key(), name, figure));
            printRow(
                    next.key(),
                    next.description(),
                    shown(figures.get("write"), 1e3),
                    figures.containsKey("read") ? shown(figures.get("read"), 1e3) : Refusals.REFUSED,
                    shown(figures.get("size"), MEBIBYTE),
                    shown(figures.get("heap"), MEBIBYTE));
        }
    }

    private void runGrowth(double scale) throws Exception {
        List<Map<String, Double>> figures = RowGrowth.measure(settings, folder, scale, LARGER * scale);
        printHead("Scale " + MarkdownTable.rounded(scale), "Scale " + MarkdownTable.rounded(LARGER * scale), "Ratio");
        for (RowGrowth.Line line : RowGrowth.LINES) {
            Double small = figures.get(0).get(line.key());
            Double large = figures.get(1).get(line.key());
            if (small != null && large != null) {
                results.add(line.key(), "small", small);
                results.add(line.key(), "large", large);
                results.add(line.key(), "ratio", large / small);
                printRow(line.key(), line.description(), shown(small, 1), shown(large, 1), shown(large, small));
            }
        }
    }

    private void printHead(String... figures) {
        out.println();
        printRow("Key", "Work", String.join(" | ", figures));
        out.println("|---|---|" + "--:|".repeat(figures.length));
    }

    private void printRow(String... cells) {
        out.print(MarkdownTable.row(cells));
        out.flush();
    }

    private static String shown(@Nullable Number figure, double unit) {
        return figure == null ? "" : MarkdownTable.rounded(figure.doubleValue() / unit);
    }
}
