package io.staffa.tools.internal.duckdb;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.GeometryVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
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
    private static final String UNION = " UNION ALL BY NAME ";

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

    /** Returns the name that its scan has in DuckDB's plan. */
    String plannedName() {
        return name + " empty";
    }

    Pushdown pushdown() {
        return pushdown;
    }

    /** DuckDB takes the columns' types from Arrow, as it will the rows. */
    void declareEmpty(Database database, Bridge bridge) throws SQLException {
        bridge.register(new HeldResult(new Batch(table.schema())), name + " columns", database.connection());
        database.run("CREATE TABLE " + quoted(" empty") + " AS FROM " + quoted(" columns"));
        database.run("CREATE VIEW " + quoted("") + " AS FROM " + quoted(" empty"));
    }

    /** Gives the view its rows. The columns that are not read are NULL. */
    void declareRows(UnaryOperator<Scan> tuning, boolean isJoined, Database database, Bridge bridge)
            throws SQLException {
        if (pushdown.readsVertices()) {
            columns().forEach(this::requirePoints);
        }
        rows = tuning.apply(pushdown.narrow(table.scan())).execute();
        bridge.register(rows, name + " stream", database.connection());
        String source = quoted(" stream");
        if (pushdown.isRepeated()) {
            database.run("CREATE TABLE " + quoted(" rows") + " AS FROM " + source);
            source = quoted(" rows");
        }
        String hint = isJoined && !pushdown.isRepeated() ? sizeHint() + UNION : "";
        database.run("CREATE OR REPLACE VIEW " + quoted("") + " AS " + hint + "FROM " + quoted(" empty") + UNION
                + "FROM " + source);
    }

    @Override
    public void close() {
        if (rows != null) {
            rows.close();
        }
    }

    /**
     * DuckDB takes a stream for one row, and would build a join's hash table of the largest. This query has no rows, but looks to the
     * planner like as many distinct ones as the table has, and a fifth as many under a filter.
     */
    private String sizeHint() {
        String columns = table.schema().names().stream()
                .map(column -> "[NULL][r.i] AS " + Database.name(column))
                .collect(Collectors.joining(", "));
        return "(SELECT " + columns + " FROM range(" + nearestCount().orElse(table.rowCount()) + ") r(i)"
                + (filter().columnsIn(table.schema()).isEmpty() ? "" : " WHERE r.i % 5 = 0") + " LIMIT (SELECT 0))";
    }

    /** Staffa gives any other shape's box as its {@code x} and {@code y}, and DuckDB would give NULL. */
    private void requirePoints(String column) {
        Schema schema = table.schema();
        if (schema.field(column).type().kind() == TypeKind.GEOMETRY) {
            String east = schema.field(schema.firstFieldOf(schema.positionOf(column)) + GeometryVector.X_MAX)
                    .name();
            if (!table.scan()
                    .select(east)
                    .filter(Filter.isNotNull(east))
                    .limit(1)
                    .rows()
                    .isEmpty()) {
                throw new StaffaException(
                        "Column \"" + column
                                + "\" holds shapes that are not points, so a query that needs DuckDB cannot take its x or y. Use an ST_ function");
            }
        }
    }

    private String quoted(String suffix) {
        return Database.name(name + suffix);
    }
}
