package io.staffa.benchmarks.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.staffa.benchmarks.contender.duckdb.Connections;
import io.staffa.benchmarks.report.MarkdownTable;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.run.KeptData;
import io.staffa.benchmarks.run.Launcher;
import io.staffa.benchmarks.run.Rounds;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Times queries that need DuckDB, through the whole command, and checks each answer. The peer is DuckDB on Parquet, timed inside this
 * process from opening its database.
 */
public record SqlBenchmark(Launcher staffa, double scale, Pattern keys, int runs) {
    private static final String STAFFA = "staffa";
    private static final String DUCKDB = "duckdb-parquet";
    private static final int TPCH_QUERIES = 22;
    private static final int THREADS = Runtime.getRuntime().availableProcessors();

    /** Threads add doubles in any order. */
    private static final double TOLERANCE = 1e-9;

    static Map<String, String> queries() throws IOException {
        Map<String, String> queries = new LinkedHashMap<>();
        queries.put("start", "SELECT upper(r_name) FROM region");
        queries.put(
                "day",
                "SELECT l_shipmode, sum(l_extendedprice * l_tax) FROM lineitem WHERE l_shipdate = DATE '1995-06-17' GROUP BY 1 ORDER BY 1");
        queries.put(
                "order",
                "SELECT l_linenumber, upper(l_comment), l_quantity * 2 FROM lineitem WHERE l_orderkey = 4001 ORDER BY 1");
        queries.put(
                "scan-numbers",
                "SELECT sum(l_extendedprice * (1 - l_discount)), max(l_partkey + l_suppkey) FROM lineitem");
        queries.put(
                "scan-text", "SELECT lower(l_shipmode), sum(length(l_comment)) FROM lineitem GROUP BY 1 ORDER BY 1");
        for (int number = 1; number <= TPCH_QUERIES; number++) {
            try (InputStream text =
                    requireNonNull(TpchTable.class.getResourceAsStream("queries/q" + number + ".sql"))) {
                // Query 15 is written with a view.
                queries.put(
                        "Q" + number,
                        new String(text.readAllBytes(), UTF_8)
                                .replaceFirst("--.*", "")
                                .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)"));
            }
        }
        return queries;
    }

    /** Prints a line of its table after each query. */
    public Results run(KeptData kept, PrintWriter out) throws Exception {
        TpchTables tables =
                new TpchTables(kept.folder("tpch-" + scale, folder -> new TpchTables(folder).write(scale, staffa)));
        // The launcher may have to build first.
        staffa.run("--version");
        Results results = new Results();
        out.print(MarkdownTable.header(List.of("Query (median ms)"), List.of(STAFFA, DUCKDB)));
        for (Map.Entry<String, String> query : queries().entrySet()) {
            if (keys.matcher(query.getKey()).matches()) {
                measure(query.getKey(), query.getValue(), tables, results);
                Map<String, Number> times = results.row(query.getKey());
                out.print(MarkdownTable.row(
                        query.getKey(),
                        MarkdownTable.shown(times.get(STAFFA), 1),
                        MarkdownTable.shown(times.get(DUCKDB), 1)));
                out.flush();
            }
        }
        return results;
    }

    private void measure(String key, String query, TpchTables tables, Results results) throws Exception {
        double[] own = new double[runs];
        double[] peer = new double[runs];
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            String printed = staffa.run("query", tables.onFiles(query, "staffa"), "--format=json");
            long middle = System.nanoTime();
            List<@Nullable Object> expected = askDuckDb(tables.onFiles(query, "parquet"), tables.folder());
            own[run] = (middle - start) / 1e6;
            peer[run] = (System.nanoTime() - middle) / 1e6;
            List<JsonNode> values = new ArrayList<>();
            new ObjectMapper().readTree(printed).forEach(row -> row.forEach(values::add));
            if (values.size() != expected.size()
                    || !IntStream.range(0, values.size()).allMatch(i -> isSame(values.get(i), expected.get(i)))) {
                throw new IllegalStateException("Staffa's answer to " + key + " is not DuckDB's");
            }
        }
        results.add(key, STAFFA, Rounds.median(Arrays.stream(own)));
        results.add(key, DUCKDB, Rounds.median(Arrays.stream(peer)));
    }

    private static List<@Nullable Object> askDuckDb(String query, Path scratch) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        try (Connection connection = Connections.onThreads(THREADS, scratch);
                Statement sql = connection.createStatement();
                ResultSet rows = sql.executeQuery(query)) {
            int columns = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                for (int column = 1; column <= columns; column++) {
                    values.add(rows.getObject(column));
                }
            }
        }
        return values;
    }

    private static boolean isSame(JsonNode value, @Nullable Object expected) {
        if (expected instanceof Number number) {
            double margin = expected instanceof Double ? TOLERANCE * Math.abs(number.doubleValue()) : 0;
            return value.isNumber() && Math.abs(value.asDouble() - number.doubleValue()) <= margin;
        }
        return expected == null ? value.isNull() : value.asText().equals(expected.toString());
    }
}
