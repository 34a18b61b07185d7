package io.staffa.benchmarks.spatial;

import io.staffa.benchmarks.data.Places;
import io.staffa.benchmarks.report.MarkdownTable;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.run.Rounds;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a steady trickle of small commits does to a table of points, with default options and no compaction or vacuum. */
public final class TrickleBenchmark {
    private static final int PROBES = 500;
    private static final int SMALL_ROWS = 100;
    private static final int LARGE_ROWS = 10_000;
    private static final int APPENDED_ROWS = 10;
    private static final int GROWTH = 10;
    private static final TableOptions OPTIONS = TableOptions.defaults()
            .layout(WriterOptions.defaults().sortBy("kd(p)").index("hash:id"));

    private final Places places;
    private final int commits;
    private final double roundSeconds;
    private final PrintWriter out;
    private final SplittableRandom random = new SplittableRandom(6);
    private final Results results = new Results();

    public TrickleBenchmark(int points, int commits, double roundSeconds, PrintWriter out) {
        this.places = Places.clustered(points);
        this.commits = commits;
        this.roundSeconds = roundSeconds;
        this.out = out;
    }

    public Results run(Path root) throws Exception {
        out.println("| Key | Work | State | Figure |\n|---|---|---|--:|");
        upserts(root.resolve("upserted"));
        appends(root.resolve("appended"));
        return results;
    }

    private void upserts(Path folder) throws Exception {
        TableEditor editor = TableEditor.at(folder);
        StaffaPlaces.write(places, places.textColumns().size(), schema -> editor.create(schema, OPTIONS));
        queries(folder, "fresh");
        String state = commits + " upserts";
        double millis = Rounds.millis(() -> IntStream.range(0, commits).forEach(commit -> upsert(editor, SMALL_ROWS)));
        report("upsert", "An upsert of " + SMALL_ROWS + " rows, mean ms", state, millis / commits, 1);
        queries(folder, state);
        int batches = Math.max(1, commits / 20);
        int rows = Math.min(LARGE_ROWS, places.count());
        millis = Rounds.millis(() -> IntStream.range(0, batches).forEach(commit -> upsert(editor, rows)));
        state = batches + " large upserts more";
        report(
                "upsert-rate",
                "Upserts of " + rows + " rows, in rows a second",
                state,
                1e3 * batches * rows / millis,
                1);
        queries(folder, state);
    }

    /** Moves some points, each to near another. */
    private void upsert(TableEditor editor, int rows) {
        int[] ids = random.ints(0, places.count()).distinct().limit(rows).toArray();
        for (int id : ids) {
            int other = random.nextInt(places.count());
            places.move(
                    id,
                    random.nextGaussian(places.longitude(other), 0.01),
                    random.nextGaussian(places.latitude(other), 0.01));
        }
        StaffaPlaces.write(places, ids, places.textColumns().size(), schema -> editor.upsert(schema, List.of("id")));
    }

    private void queries(Path folder, String state) throws Exception {
        Stopwatch stopwatch = new Stopwatch(places, Probe.near(places, PROBES), roundSeconds);
        int[] ids = new SplittableRandom(5).ints(PROBES, 0, places.count()).toArray();
        try (Table table = Table.open(folder)) {
            StaffaPlaces queries = new StaffaPlaces(table::scan);
            Stopwatch.Query<Boolean> byId =
                    probe -> queries.rowById(ids[probe.id()]) == places.checksum(ids[probe.id()]);
            // Code that is still being compiled would slow the first state, and so flatter the others.
            stopwatch.query(state, queries::nearest, (truth, found) -> true);
            stopwatch.query(state, byId, (unused, isRight) -> isRight);
            report(
                    "nearest",
                    "Ids of the 10 nearest, µs",
                    state,
                    stopwatch.query(state, queries::nearest, (truth, found) -> truth.areNearest(found, 0)),
                    1e-3);
            report(
                    "by-id",
                    "A whole row by id, µs",
                    state,
                    stopwatch.query(state, byId, (unused, isRight) -> isRight),
                    1e-3);
            report("files", "Files", state, table.fileCount(), 1);
        }
        sizes(folder, state);
    }

    private void appends(Path folder) throws Exception {
        TableEditor editor = TableEditor.at(folder);
        int texts = places.textColumns().size();
        StaffaPlaces.write(places, someIds(), texts, schema -> editor.create(schema, OPTIONS));
        int done = 1;
        for (int until : new int[] {commits, GROWTH * commits}) {
            String state = until + " appends";
            // Times go up and down with the patches, so they are means over the last half of the first series' length.
            int timed = Math.max(1, commits / 2);
            double[] sums = new double[3];
            Table table = Table.open(folder);
            try {
                for (; done < until; done++) {
                    double commit = Rounds.millis(() -> StaffaPlaces.write(places, someIds(), texts, editor::append));
                    if (done >= until - timed) {
                        sums[0] += commit;
                        sums[1] += Rounds.millis(() -> Table.open(folder).close());
                        long start = System.nanoTime();
                        try (Table old = table) {
                            table = old.refresh();
                        }
                        sums[2] += (System.nanoTime() - start) / 1e6;
                    }
                }
                if (table.rowCount() != (long) until * APPENDED_ROWS) {
                    throw new IOException("The table has " + table.rowCount() + " rows after " + state);
                }
                report("files", "Files", state, table.fileCount(), 1);
            } finally {
                table.close();
            }
            report("append", "An append of " + APPENDED_ROWS + " rows, mean ms", state, sums[0] / timed, 1);
            report("open", "Opening, mean ms", state, sums[1] / timed, 1);
            report("refresh", "A refresh, mean ms", state, sums[2] / timed, 1);
            sizes(folder, state);
        }
    }

    private int[] someIds() {
        return random.ints(APPENDED_ROWS, 0, places.count()).toArray();
    }

    private void sizes(Path folder, String state) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            Map<Boolean, Long> bytes = files.filter(Files::isRegularFile)
                    .collect(Collectors.partitioningBy(
                            file -> file.toString().endsWith(".staffa"),
                            Collectors.summingLong(file -> file.toFile().length())));
            report("log", "The log of all versions, MB", state, bytes.getOrDefault(false, 0L), 1e6);
            report("data", "The data of all versions, MB", state, bytes.getOrDefault(true, 0L), 1e6);
        }
    }

    private void report(String key, String work, String state, double figure, double unit) {
        results.add(key, state, figure);
        out.println("| " + String.join(" | ", key, work, state, MarkdownTable.rounded(figure / unit)) + " |");
        out.flush();
    }
}
