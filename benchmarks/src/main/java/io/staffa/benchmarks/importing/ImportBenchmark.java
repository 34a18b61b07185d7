package io.staffa.benchmarks.importing;

import io.staffa.benchmarks.contender.duckdb.Connections;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.run.Launcher;
import io.staffa.benchmarks.run.Rounds;
import io.staffa.benchmarks.run.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Times lineitem from CSV to a sorted file, with inferred types and every core.
 *
 * @param launcher the {@code staffa} command, which is timed as a process, with its start
 */
public record ImportBenchmark(Path launcher, double scale, int runs) {
    private static final String TIME = "import";
    private static final String STAFFA = "staffa";
    private static final String DUCKDB = "duckdb-parquet";
    private static final int THREADS = Runtime.getRuntime().availableProcessors();

    /** The input is in the order of the last two columns, so this is its stable sort by the first. */
    static final String SORT_KEY = "l_shipdate, l_orderkey, l_linenumber";

    /** The median times, in ms, and the sizes, in bytes. */
    public record Figures(long csvBytes, double staffaTime, long staffaBytes, double duckDbTime, long parquetBytes) {
        public Results results() {
            Results results = new Results(List.of(TIME));
            results.add(TIME, STAFFA, staffaTime);
            results.add(TIME, DUCKDB, duckDbTime);
            results.add(TIME + Results.FILE_SIZE, STAFFA, staffaBytes);
            results.add(TIME + Results.FILE_SIZE, DUCKDB, parquetBytes);
            return results;
        }

        public String table() {
            return String.format(
                    Locale.ROOT,
                    "| %.0f MB of CSV, %d threads | Staffa | DuckDB to Parquet | Ratio |%n|---|--:|--:|--:|%n"
                            + "| Seconds | %.1f | %.1f | %.2f |%n| MB | %.1f | %.1f | %.2f |%n",
                    csvBytes / 1e6,
                    THREADS,
                    staffaTime / 1e3,
                    duckDbTime / 1e3,
                    staffaTime / duckDbTime,
                    staffaBytes / 1e6,
                    parquetBytes / 1e6,
                    (double) staffaBytes / parquetBytes);
        }
    }

    /** Runs the two in turn, in a temporary folder under {@code root}, and then checks what they wrote. */
    public Figures run(Path root, Consumer<String> progress) throws IOException, SQLException, InterruptedException {
        try (ScratchFolder scratch = ScratchFolder.in(Files.createDirectories(root))) {
            Path csv = scratch.path().resolve("lineitem.csv");
            Path staffa = scratch.path().resolve("lineitem.staffa");
            Path parquet = scratch.path().resolve("lineitem.parquet");
            progress.accept("Writing lineitem as CSV");
            LineItems data = new LineItems(scale);
            LineItemCsv.write(data, csv);
            // The launcher may have to build first.
            new Launcher(launcher).run("--version");
            double[] staffaTimes = new double[runs];
            double[] duckDbTimes = new double[runs];
            for (int run = 0; run < runs; run++) {
                Files.deleteIfExists(staffa);
                Files.deleteIfExists(parquet);
                long start = System.nanoTime();
                new Launcher(launcher)
                        .run(
                                "import",
                                csv.toString(),
                                "-o",
                                staffa.toString(),
                                "--sort-by",
                                SORT_KEY,
                                "--threads=" + THREADS);
                staffaTimes[run] = (System.nanoTime() - start) / 1e6;
                duckDbTimes[run] = duckDbMillis(csv, parquet);
                progress.accept(String.format(
                        Locale.ROOT, "Staffa took %.0f ms, and DuckDB %.0f ms", staffaTimes[run], duckDbTimes[run]));
            }
            progress.accept("Checking both outputs");
            LineItems sorted = data.sortedBy(List.of(Column.SHIP_DATE));
            OutputCheck.ofStaffa(staffa, sorted);
            OutputCheck.ofParquet(parquet, sorted);
            return new Figures(
                    Files.size(csv),
                    Rounds.median(Arrays.stream(staffaTimes)),
                    Files.size(staffa),
                    Rounds.median(Arrays.stream(duckDbTimes)),
                    Files.size(parquet));
        }
    }

    /** Times the one statement, without loading the library or opening the database. */
    static double duckDbMillis(Path csv, Path parquet) throws SQLException {
        try (Connection connection = Connections.inMemory();
                Statement sql = connection.createStatement()) {
            sql.execute("SET threads = " + THREADS);
            long start = System.nanoTime();
            sql.execute("COPY (SELECT * FROM read_csv(" + literal(csv) + ") ORDER BY " + SORT_KEY + ") TO "
                    + literal(parquet) + " (FORMAT parquet, COMPRESSION zstd)");
            return (System.nanoTime() - start) / 1e6;
        }
    }

    private static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }
}
