package io.staffa.reader;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query on a file or a table. Immutable: each method that narrows it returns a changed copy. */
public interface Scan {
    /** Returns only these columns, in this order. */
    Scan select(List<String> columns);

    /** Returns only these columns, in this order. */
    default Scan select(String... columns) {
        return select(List.of(columns));
    }

    /**
     * Returns the columns that a schema names, in its order. Their types stay the stored ones, except that a struct, at
     * any depth, has only the fields that the schema gives it. The others are not read.
     */
    Scan select(Schema columns);

    /**
     * Adds a last BIGINT column with each row's number in its file, from 0. Deleted rows keep their numbers. Such a
     * scan takes no aggregate, group or order, and {@link #execute} runs it on the caller's thread.
     */
    Scan withRowNumbers(String column);

    /** Keeps only rows where the filter is true, besides any earlier filter. */
    Scan filter(Filter filter);

    /** Keeps only rows whose sort key starts with these values. A null finds NULL. */
    Scan keyPrefix(@Nullable Object... values);

    /** Returns one row of these aggregates in place of the rows. */
    Scan aggregate(List<Aggregate> aggregates);

    /** Returns one row of these aggregates in place of the rows. */
    default Scan aggregate(Aggregate... aggregates) {
        return aggregate(List.of(aggregates));
    }

    /**
     * Returns one row for each distinct combination of these columns: their values, and then any aggregates. Rows are
     * in ascending order of the columns by default. The two zeros of a float are one group, shown as 0.0, and
     * so are all NaNs, shown as the usual one.
     */
    Scan groupBy(List<String> columns);

    /** As {@link #groupBy(List)}. */
    default Scan groupBy(String... columns) {
        return groupBy(List.of(columns));
    }

    /**
     * As {@link #groupBy(List)}, with subtotals for each shorter prefix of the columns, down to a grand total. A
     * subtotal has NULL in the columns that it leaves out, and follows any group that it ties with.
     */
    Scan rollup(List<String> columns);

    /** As {@link #rollup(List)}. */
    default Scan rollup(String... columns) {
        return rollup(List.of(columns));
    }

    /**
     * Orders the result by any of the file's columns, or by the result's own if it is aggregated. Ties keep file
     * order, as do all rows by default.
     */
    Scan orderBy(List<SortColumn> order);

    /** Orders the result, as in {@code delay DESC, origin}. */
    default Scan orderBy(String order) {
        return orderBy(SortColumn.parseList(order));
    }

    /**
     * Orders rows by metres on the sphere from a place, in place of any other order. Ties keep file order, and NULL and
     * empty shapes come last.
     */
    Scan orderByDistance(String column, double longitude, double latitude);

    /** Returns the {@code k} rows nearest to a place, of those that have a shape and meet the filters. */
    default Scan nearest(String column, double longitude, double latitude, long k) {
        return filter(Filter.withinMetres(column, longitude, latitude, Double.POSITIVE_INFINITY))
                .orderByDistance(column, longitude, latitude)
                .limit(k);
    }

    /** Returns at most this many rows. */
    Scan limit(long rows);

    /** Chooses whether optional indexes are used. The answer is the same under every plan. */
    Scan plan(Plan plan);

    /**
     * Sets about how many bytes ordering and grouping may hold, a quarter of the heap by default. Past that, they keep
     * rows in the {@link #spillFolder}.
     */
    Scan memoryBudget(long bytes);

    /** Sets the local folder for rows that do not fit the memory budget, {@code java.io.tmpdir} by default. */
    Scan spillFolder(Path folder);

    /** Sets how many threads work on files and blocklets at once, 1 by default. The answer is the same for any number. */
    Scan threads(int count);

    /**
     * Fails the query with a {@link TimeLimitException} if it is still reading so long after it was begun. The time is looked at
     * before each file and zone, so a wait for storage or a sort of what has been read is not cut short.
     */
    Scan timeLimit(Duration time);

    /**
     * Hands each batch of matching rows to the consumer on the thread that decoded it, which saves the copy that
     * {@link #execute} makes between threads. So with several {@link #threads}, the consumer is called from all of
     * them at once, in no order. A batch is valid during the call only.
     *
     * @throws io.staffa.format.StaffaException if the scan is aggregated, ordered or limited
     */
    ScanStats forEachBatch(Consumer<Batch> consumer);

    /**
     * Starts the query.
     *
     * @throws io.staffa.format.StaffaException if it names an unknown column, or a literal or aggregate does not suit its column
     */
    Result execute();

    /**
     * Returns a split for each file that may hold rows that meet the filters, in order. It reads bounds and indexes, but
     * no rows. Of very many files it opens none, and leaves that to whoever reads them.
     */
    List<Split> splits();

    /** Starts the query, and gives its rows as they are asked for. Close the stream, unless it is read to its end. */
    default Stream<Row> stream() {
        Result result = execute();
        return result.stream().onClose(result::close);
    }

    /** Runs the query and returns all its rows. */
    default List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        try (Result result = execute()) {
            result.forEach(rows::add);
        }
        return rows;
    }
}
