package io.staffa.benchmarks.importing;

import io.staffa.benchmarks.contender.duckdb.Connections;
import io.staffa.benchmarks.contender.staffa.StaffaContender;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.run.Launcher;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Imports Parquet files with the defaults and in their own order, and sizes each beside DuckDB's two zstd versions. */
public record SizeBenchmark(Launcher staffa) {
    /** Starts each key in the results. */
    public static final String PREFIX = "sizes.";

    private static final String ENDING = ".parquet";

    /** Returns the Parquet files of a folder, which may be missing, by name. */
    public static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            return files.filter(file -> file.toString().endsWith(ENDING))
                    .sorted()
                    .toList();
        }
    }

    public static String nameOf(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.substring(0, name.length() - ENDING.length());
    }

    /** Prints a line of its table after each file. */
    public Results run(List<Path> files, Path scratch, PrintWriter out) throws Exception {
        List<String> contenders = List.of(StaffaContender.DEFAULT_NAME, "duckdb-parquet-v1", "duckdb-parquet-v2");
        RatioTable table = new RatioTable(PREFIX, "Table (kB)", contenders, 1e3, out);
        try (Connection connection = Connections.onThreads(Runtime.getRuntime().availableProcessors(), scratch);
                Statement duckDb = connection.createStatement()) {
            for (Path file : files) {
                table.add(nameOf(file), sizes(file, duckDb, scratch));
            }
        }
        return table.finish();
    }

    private List<Long> sizes(Path file, Statement duckDb, Path scratch) throws Exception {
        OutputCheck check = new OutputCheck(duckDb, file);
        Path own = scratch.resolve("table.staffa");
        staffa.run("import", file.toString(), "-o", own.toString(), "--overwrite");
        check.requireRows(OutputCheck.exported(own, staffa), OutputCheck.Order.SAME);
        List<Long> sizes = new ArrayList<>(List.of(Files.size(own)));
        for (String version : List.of("V1", "V2")) {
            Path peer = scratch.resolve(version + ENDING);
            // Staffa's file has no Bloom filters either.
            duckDb.execute("COPY (FROM %s) TO %s (%s, PARQUET_VERSION %s, WRITE_BLOOM_FILTER false)"
                    .formatted(Connections.literal(file), Connections.literal(peer), LogFiles.ZSTD_PARQUET, version));
            check.requireRows(peer, OutputCheck.Order.SAME);
            sizes.add(Files.size(peer));
        }
        return sizes;
    }
}
