package io.staffa.benchmarks.wide;

import static io.staffa.benchmarks.wide.Query.COUNT;
import static io.staffa.benchmarks.wide.Query.named;
import static io.staffa.format.Filter.and;
import static io.staffa.format.Filter.between;
import static io.staffa.format.Filter.equal;
import static io.staffa.format.Filter.greater;
import static io.staffa.format.Filter.in;
import static io.staffa.reader.Aggregate.avg;
import static io.staffa.reader.Aggregate.countDistinct;
import static io.staffa.reader.Aggregate.max;
import static io.staffa.reader.Aggregate.quantileDisc;
import static io.staffa.reader.Aggregate.sum;

import io.staffa.benchmarks.real.DataSet;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.List;

/** Real flights of half a year: a sample of them for fewer rows, and for more, copies that are each a year later. */
record Flights(Path file) implements Source {
    static final List<Query> QUERIES = List.of(
            named("late-flights").where(greater("delay", 60)).compute(COUNT, avg("distance")),
            named("one-route")
                    .where(and(equal("origin", "SEA"), equal("destination", "SFO")))
                    .compute(COUNT, avg("delay")),
            named("arrivals")
                    .where(in("destination", "BOS", "DEN", "MIA"))
                    .groupBy("destination")
                    .compute(COUNT, avg("delay")),
            named("one-week")
                    .where(between("date", LocalDateTime.of(2001, 3, 5, 0, 0), LocalDateTime.of(2001, 3, 11, 23, 59)))
                    .groupBy("origin")
                    .top(COUNT, max("delay")),
            named("top-origins").groupBy("origin").top(COUNT, avg("delay")),
            named("top-routes")
                    .groupBy("origin", "destination")
                    .top(sum("distance").as("miles"), COUNT),
            named("hubs").groupBy("destination").top(countDistinct("origin").as("origins")),
            named("median-delays").groupBy("origin").top(COUNT, quantileDisc("delay", 0.5)),
            named("top-minutes").groupBy("date").top(COUNT),
            named("longest-delays")
                    .orderBy("delay DESC, date, origin, destination, distance")
                    .limit(20));

    @Override
    public String name() {
        return "flights";
    }

    @Override
    public Schema schema() {
        return Schema.parse("date TIMESTAMP, delay BIGINT, distance BIGINT, origin STRING, destination STRING");
    }

    @Override
    public String sortKey() {
        return DataSet.FLIGHTS.sortKey();
    }

    @Override
    public Filter deleted() {
        return equal("delay", 170);
    }

    @Override
    public List<Query> queries() {
        return QUERIES;
    }

    @Override
    public String select(Statement duckDb, int rows) throws SQLException {
        String flights = "read_parquet(" + Sql.literal(file) + ", file_row_number = true)";
        try (ResultSet count = duckDb.executeQuery("SELECT count(*) FROM " + flights)) {
            count.next();
            // Multiplying by a prime shuffles the row numbers, so that a part of a copy is an even sample.
            return """
                    SELECT date + to_years(lap::INT) AS date, delay, distance, origin, destination
                    FROM %1$s, range(1 + (%2$s - 1) // %3$s) laps(lap)
                    WHERE lap * %3$s + file_row_number * 2147483647 %% %3$s < %2$s
                    ORDER BY %4$s, delay, distance""".formatted(flights, rows, count.getLong(1), sortKey());
        }
    }
}
