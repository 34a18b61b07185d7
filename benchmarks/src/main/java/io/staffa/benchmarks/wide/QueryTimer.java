package io.staffa.benchmarks.wide;

import io.staffa.benchmarks.contender.duckdb.Connections;
import io.staffa.benchmarks.contender.duckdb.DuckDbOnParquet;
import io.staffa.benchmarks.contender.staffa.Layout;
import io.staffa.benchmarks.run.Refusals;
import io.staffa.benchmarks.run.Rounds;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;

/** Times queries on the open copies of one data set, and checks every call's answer against DuckDB's. */
final class QueryTimer implements AutoCloseable {
    /** Median milliseconds. Staffa has none for a query that it refuses. */
    record Times(double duckDb, OptionalDouble file, OptionalDouble table) {}

    private final Connection duckDb;
    private final Layout.Opened file;
    private final Layout.Opened table;
    private final int threads;
    private final double roundSeconds;

    QueryTimer(Copies copies, int threads, double roundSeconds, Path scratch) throws SQLException {
        this.duckDb = Connections.onThreads(threads, scratch);
        try (Statement sql = duckDb.createStatement()) {
            sql.execute(DuckDbOnParquet.CACHE_METADATA);
            sql.execute("CREATE VIEW every_row AS FROM read_parquet(" + Sql.literal(copies.parquet()) + ")");
            sql.execute("CREATE VIEW kept_rows AS FROM every_row WHERE ("
                    + Sql.of(copies.source().deleted()) + ") IS NOT TRUE");
        }
        this.file = Layout.FILE.open(copies.staffa(Layout.FILE));
        this.table = Layout.TABLE.open(copies.staffa(Layout.TABLE));
        this.threads = threads;
        this.roundSeconds = roundSeconds;
    }

    /** DuckDB is timed on every row only, as leaving out the deleted ones would cost it a filter. */
    Times time(Query query) throws Exception {
        try (PreparedStatement everyRow = duckDb.prepareStatement(Sql.of(query, "every_row"));
                PreparedStatement keptRows = duckDb.prepareStatement(Sql.of(query, "kept_rows"))) {
            Answer whole = Answer.of(everyRow);
            return new Times(
                    medianMillis(query.name() + " in DuckDB", () -> Answer.of(everyRow), whole),
                    staffaMillis(query.name() + " on the file", query, file, whole),
                    staffaMillis(query.name() + " on the table", query, table, Answer.of(keptRows)));
        }
    }

    private OptionalDouble staffaMillis(String what, Query query, Layout.Opened rows, Answer expected)
            throws Exception {
        return Refusals.millis(() -> medianMillis(
                what, () -> Answer.of(query.narrow(rows.scans().get()).threads(threads)), expected));
    }

    private double medianMillis(String what, Callable<Answer> call, Answer expected) throws Exception {
        Answer[] found = new Answer[1];
        return Rounds.medianMillis(roundSeconds, () -> {
            double millis = Rounds.millis(() -> found[0] = call.call());
            if (!found[0].agreesWith(expected)) {
                throw new IllegalStateException(
                        "Wrong answer to " + what + ": " + found[0].values() + ", not " + expected.values());
            }
            return millis;
        });
    }

    @Override
    public void close() throws SQLException {
        file.close();
        table.close();
        duckDb.close();
    }
}
