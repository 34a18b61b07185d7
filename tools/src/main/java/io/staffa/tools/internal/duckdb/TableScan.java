package io.staffa.tools.internal.duckdb;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.ScanStats;
import io.staffa.table.Table;
import io.staffa.tools.internal.duckdb.arrow.Bridge;
import io.staffa.tools.internal.output.HeldResult;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One reference to a Staffa path in a query, which DuckDB knows as an empty table while it plans, and then as a scan's rows. */
public final class TableScan implements AutoCloseable {
    private final String path;
    private final String name;
    private final Table table;
    private final Pushdown pushdown;
    private @Nullable Result rows;

    TableScan(String path, String name, Table table, ShapeArguments shapes) {
        this.path = path;
        this.name = name;
        this.table = table;
        this.pushdown = new Pushdown(table.schema(), shapes);
    }

    /** Returns the path as the query has it. */
    public String path() {
        return path;
    }

    public Table table() {
        return table;
    }

    public List<String> columns() {
        return pushdown.columns();
    }

    public Filter filter() {
        return pushdown.filter();
    }

    /** Returns how many rows it gives, if those are the nearest to a place. */
    public OptionalLong nearestCount() {
        return pushdown.nearestCount();
    }

    public ScanStats stats() {
        return requireNonNull(rows).stats();
    }

    String name() {
        return name;
    }

    Pushdown pushdown() {
        return pushdown;
    }

    /** DuckDB takes the columns' types from Arrow, as it will the rows. */
    void declareEmpty(Database database, Bridge bridge) throws SQLException {
        bridge.register(new HeldResult(new Batch(table.schema())), name + " columns", database.connection());
        database.run("CREATE TABLE " + quoted("") + " AS FROM " + quoted(" columns"));
    }

    /** Puts a view in the empty table's place, in which the columns that are not read are NULL. */
    void declareRows(UnaryOperator<Scan> tuning, boolean isJoined, Database database, Bridge bridge)
            throws SQLException {
        rows = tuning.apply(pushdown.narrow(table.scan())).execute();
        bridge.register(rows, name + " stream", database.connection());
        String source = quoted(" stream");
        if (pushdown.isRepeated()) {
            database.run("CREATE TABLE " + quoted(" rows") + " AS FROM " + source);
            source = quoted(" rows");
        }
        database.run("ALTER TABLE " + quoted("") + " RENAME TO " + quoted(" empty"));
        database.run("CREATE VIEW " + quoted("") + " AS " + noRows(isJoined && !pushdown.isRepeated())
                + " UNION ALL BY NAME FROM " + source);
    }

    @Override
    public void close() {
        if (rows != null) {
            rows.close();
        }
    }

    /**
     * DuckDB takes a stream for one row, and would build a join's hash table of the largest. So the empty half of the view looks, to
     * its planner, like as many distinct rows as the scan may give.
     */
    private String noRows(boolean showsSize) {
        if (!showsSize) {
            return "FROM " + quoted(" empty");
        }
        String columns = table.schema().names().stream()
                .map(Database::name)
                .map(column -> "(CASE WHEN r.i < 0 THEN e." + column + " END) AS " + column)
                .collect(Collectors.joining(", "));
        return "(SELECT " + columns + " FROM range(" + likelyRows() + ") r(i) POSITIONAL JOIN " + quoted(" empty")
                + " e LIMIT (SELECT 0))";
    }

    private long likelyRows() {
        return nearestCount().orElse(table.rowCount());
    }

    private String quoted(String suffix) {
        return Database.name(name + suffix);
    }
}
