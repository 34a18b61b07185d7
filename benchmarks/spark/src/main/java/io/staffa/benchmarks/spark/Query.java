package io.staffa.benchmarks.spark;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** A row of the report: how many calls a round makes, and the SQL of the next one. */
record Query(String name, int callsPerRound, Supplier<String> nextSql) {
    private static final int TPCH_QUERIES = 22;
    private static final int ORDERS_AT_SCALE_1 = 1_500_000;
    private static final List<String> MODES = List.of("AIR", "FOB", "MAIL", "RAIL", "REG AIR", "SHIP", "TRUCK");
    private static final List<String> FLAGS = List.of("A", "N", "R");
    private static final List<String> INSTRUCTIONS =
            List.of("COLLECT COD", "DELIVER IN PERSON", "NONE", "TAKE BACK RETURN");

    static List<Query> all(double scale) throws IOException {
        List<Query> queries = new ArrayList<>();
        for (int number = 1; number <= TPCH_QUERIES; number++) {
            String sql = tpch(number);
            queries.add(new Query("q" + number, 1, () -> sql));
        }
        SplittableRandom random = new SplittableRandom(1);
        String totals = "count(*), sum(l_extendedprice) FROM lineitem WHERE ";
        queries.add(new Query("lookup", 40, () -> "SELECT * FROM lineitem WHERE l_orderkey = " + key(random, scale)));
        queries.add(new Query("filters", 8, () -> "SELECT " + totals + fiveFilters(random)));
        queries.add(new Query(
                "grouped-filters", 8, () -> "SELECT l_tax, " + totals + fiveFilters(random) + " GROUP BY l_tax"));
        return queries;
    }

    boolean isTpch() {
        return name.matches("q\\d+");
    }

    /** The generator's text is for Trino. Spark has no typed decimal literal, and Q15's view becomes a WITH clause. */
    private static String tpch(int number) throws IOException {
        try (InputStream text =
                Objects.requireNonNull(TpchTable.class.getResourceAsStream("queries/q" + number + ".sql"))) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .replaceAll("decimal '([\\d.]+)'", "$1")
                    .replaceFirst("CREATE OR REPLACE VIEW (\\w+) AS([^;]+);", "WITH $1 AS ($2)")
                    .replace(";", "");
        }
    }

    /** TPC-H uses the first 8 of every 32 order keys. */
    private static long key(SplittableRandom random, double scale) {
        long order = 1 + random.nextLong((long) (ORDERS_AT_SCALE_1 * scale));
        return order / 8 * 32 + order % 8;
    }

    private static String fiveFilters(SplittableRandom random) {
        return String.format(
                Locale.ROOT,
                "l_shipmode = '%s' AND l_returnflag = '%s' AND l_shipinstruct = '%s' AND l_linenumber = %d AND l_discount = 0.%02d",
                oneOf(MODES, random),
                oneOf(FLAGS, random),
                oneOf(INSTRUCTIONS, random),
                random.nextInt(1, 8),
                random.nextInt(11));
    }

    private static String oneOf(List<String> values, SplittableRandom random) {
        return values.get(random.nextInt(values.size()));
    }
}
