package io.staffa.benchmarks.chart;

import io.staffa.benchmarks.chart.Bar.Measure;
import io.staffa.benchmarks.contender.duckdb.DuckDbTable;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The comparisons in the chart. All are required, so that a loss cannot drop out unnoticed. */
record Headline(Figures figures) {
    private static final String JAVA_PEERS = "(parquet|orc)-.*";
    private static final String SPARK_PEER = "parquet";
    private static final String SPARK_PREFIX = "spark.";

    List<Section> sections() {
        return List.of(
                new Section("Against the best tuning of parquet-java or ORC for each job", againstJavaPeers()),
                new Section("The hardest comparisons, with the losses and ties", hardest()));
    }

    private List<Bar> againstJavaPeers() {
        return List.of(
                new Bar("File size", Measure.SIZE, figures.lead(Results.SIZE, JAVA_PEERS)),
                time("Write", Results.WRITE, JAVA_PEERS),
                time("Scan 4 columns", Workload.R1.key(), JAVA_PEERS),
                time("Scan all 16 columns", Workload.R1B.key(), JAVA_PEERS),
                time("TPC-H Q1", Workload.Q1.key(), JAVA_PEERS),
                time("TPC-H Q6", Workload.Q6.key(), JAVA_PEERS),
                time("Five filters", Workload.R3.key(), JAVA_PEERS),
                time("Look up a row by key", Workload.R2.key(), JAVA_PEERS),
                time("Open, look up and close", Workload.OPEN_R2.key(), JAVA_PEERS),
                time("Fetch a row by number", Workload.R4.key(), JAVA_PEERS),
                time("Fetch 1,000 rows by number", Workload.R4B.key(), JAVA_PEERS));
    }

    private List<Bar> hardest() {
        List<Bar> bars = new ArrayList<>();
        bars.add(time("Sums, against DuckDB's table", Workload.SUMS.key(), DuckDbTable.DEFAULT_NAME));
        bars.add(time("GROUP BY, against DuckDB's table", Workload.GROUP_BY.key(), DuckDbTable.DEFAULT_NAME));
        bars.add(time("CSV import, against DuckDB", "import", "duckdb-parquet"));
        for (String key : figures.keys("[a-z]+\\.box")) {
            String dataSet = key.substring(0, key.indexOf('.'));
            bars.add(time("Box count (" + dataSet + "), against Lucene", key, "lucene"));
        }
        bars.addAll(spark());
        return bars;
    }

    private List<Bar> spark() {
        List<String> queries = figures.keys("spark\\.q\\d+");
        double staffa = queries.stream().mapToDouble(figures::staffa).sum();
        double parquet = queries.stream()
                .mapToDouble(query -> figures.least(query, SPARK_PEER))
                .sum();
        String worst = Collections.min(queries, Comparator.comparingDouble(query -> figures.lead(query, SPARK_PEER)));
        String name = worst.substring(SPARK_PREFIX.length()).toUpperCase(Locale.ROOT);
        return List.of(
                new Bar("Spark, " + queries.size() + " TPC-H queries, against Parquet", Measure.TIME, parquet / staffa),
                time("Spark, the worst of them (" + name + ")", worst, SPARK_PEER));
    }

    private Bar time(String label, String key, String peers) {
        return new Bar(label, Measure.TIME, figures.lead(key, peers));
    }
}
