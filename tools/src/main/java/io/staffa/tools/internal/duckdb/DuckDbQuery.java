package io.staffa.tools.internal.duckdb;

import static java.util.Objects.requireNonNull;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import io.staffa.table.Table;
import io.staffa.tools.internal.duckdb.arrow.Bridge;
import io.staffa.tools.internal.duckdb.arrow.Callbacks;
import io.staffa.tools.internal.sql.Headings;
import io.staffa.tools.internal.storage.Locations;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/** The answer to any SELECT. Each reference to a Staffa path is a scan of its own, and DuckDB does the rest. */
public final class DuckDbQuery implements Result {
    /** Arrow would give these in a form that Staffa lacks, or that has lost something. */
    private static final Pattern SHOWN_AS_TEXT = Pattern.compile(
            "(^|[ (])(INTERVAL|BIT|BIGNUM|UHUGEINT|TIME WITH TIME ZONE|UNION|VARIANT|TYPE)($|[,()\\[])");

    private final Callbacks scanning = new Callbacks();

    /** DuckDB may go on after a failure of these, as under {@code try}. */
    private final Callbacks functions = new Callbacks();

    private final ShapeArguments shapes = new ShapeArguments();
    private final List<TableScan> scans = new ArrayList<>();
    private final List<String> foreignPaths = new ArrayList<>();

    /** Closed from the last to the first. */
    private final Deque<AutoCloseable> resources = new ArrayDeque<>();

    private final Bridge bridge;
    private final Batch rows;

    /** Opens a path of the query. It gives the same table whenever it is asked for the same data, and closes it later. */
    public interface Tables {
        Table open(Location location);
    }

    /** Starts a query, and fails if DuckDB refuses it. */
    public static DuckDbQuery start(String sql, Tables tables, Plan plan, int threads) {
        try {
            return new DuckDbQuery(sql, tables, plan, threads, true);
        } catch (StaffaException e) {
            // While it streams, the driver loses the cause of a failure that comes before the first rows.
            if (String.valueOf(e.getMessage()).endsWith("Invalid result set")) {
                return new DuckDbQuery(sql, tables, plan, threads, false);
            }
            throw e;
        }
    }

    private DuckDbQuery(String sql, Tables tables, Plan plan, int threads, boolean streams) {
        Bridge.loadAhead();
        try {
            resources.push(() -> scans.forEach(TableScan::close));
            bridge = kept(new Bridge(scanning));
            ForeignFiles foreign = kept(new ForeignFiles());
            Database database = kept(new Database(threads, streams));
            String renamed = declarePaths(new Select(sql, database), tables, foreign, database);
            List<String> headings = new ArrayList<>();
            String query = withPrintableTypes(renamed, headings, database);
            boolean joins = Pushdown.readFrom(
                    Planner.plan(renamed, database),
                    scans.stream().collect(Collectors.toMap(TableScan::plannedName, TableScan::pushdown)));
            for (TableScan scan : scans) {
                // DuckDB's threads do the scanning, in turns, and need help only where there are many.
                scan.declareRows(all -> all.plan(plan).threads(Math.max(1, threads / 2)), joins, database, bridge);
            }
            ResultSet answer =
                    kept(kept(database.connection().createStatement()).executeQuery(query));
            resources.push(bridge::stop);
            rows = new Batch(bridge.open((DuckDBResultSet) answer, Headings.distinct(headings)));
        } catch (SQLException | IOException | RuntimeException e) {
            // A failure to close must not hide the cause.
            try (DuckDbQuery unused = this) {
                throw explained(e);
            }
        }
    }

    /** Returns Staffa's part of the query, in the order of its text. */
    public List<TableScan> scans() {
        return scans;
    }

    /** Returns the files that DuckDB reads itself. */
    public List<String> foreignPaths() {
        return foreignPaths;
    }

    @Override
    public Schema schema() {
        return rows.schema();
    }

    @Override
    public @Nullable Batch nextBatch() {
        try {
            boolean hasRows = bridge.next(rows);
            scanning.rethrow();
            return hasRows ? rows : null;
        } catch (IOException e) {
            throw explained(e);
        }
    }

    @Override
    public ScanStats stats() {
        throw new UnsupportedOperationException("Each of the scans has its own");
    }

    /** Stops DuckDB before the scans that it reads. Their counts stay. */
    @Override
    public void close() {
        try {
            while (!resources.isEmpty()) {
                resources.pop().close();
            }
        } catch (Exception e) {
            close();
            throw explained(e);
        }
    }

    private <T extends AutoCloseable> T kept(T resource) {
        resources.push(resource);
        return resource;
    }

    /** Returns the query with the names that DuckDB knows its paths by. */
    private String declarePaths(Select select, Tables tables, ForeignFiles foreign, Database database)
            throws SQLException {
        if (select.hasShapeFunctions()) {
            new ShapeFunctions(shapes, database, functions).register(select.srid());
        }
        Map<Select.Reference, String> names = new HashMap<>();
        Map<String, String> foreignNames = new HashMap<>();
        for (Select.Reference reference : select.references()) {
            String path = reference.path();
            String name = foreignNames.getOrDefault(path, path + " #" + (names.size() + 1));
            names.put(reference, name);
            Location location = Locations.of(path);
            if (!ForeignFiles.isOne(location)) {
                TableScan scan = new TableScan(path, name, tables.open(location), shapes);
                scans.add(scan);
                scan.declareEmpty(database, bridge);
            } else if (foreignNames.put(path, name) == null) {
                foreignPaths.add(path);
                foreign.declare(location, name, database);
            }
        }
        return select.renamed(reference -> requireNonNull(names.get(reference)));
    }

    /** Checks a query and notes its headings. Returns it, or one that casts some of its columns to text. */
    private static String withPrintableTypes(String sql, List<String> headings, Database database) throws SQLException {
        StringJoiner columns = new StringJoiner(", ", "SELECT ", " FROM query(" + Database.literal(sql) + ")");
        boolean casts = false;
        try (PreparedStatement prepared = database.connection().prepareStatement(sql)) {
            ResultSetMetaData answer = prepared.getMetaData();
            for (int column = 1; column <= answer.getColumnCount(); column++) {
                boolean isText =
                        SHOWN_AS_TEXT.matcher(answer.getColumnTypeName(column)).find();
                columns.add("#" + column + (isText ? "::VARCHAR" : ""));
                casts |= isText;
                headings.add(answer.getColumnLabel(column)
                        .replace("count_star()", "count(*)")
                        .replaceAll(" #\\d+\"", "\""));
            }
        }
        return casts ? columns.toString() : sql;
    }

    private RuntimeException explained(Exception failure) {
        scanning.rethrow();
        if (failure instanceof RuntimeException own) {
            return own;
        }
        functions.rethrowIfIn(String.valueOf(failure.getMessage()));
        // Arrow wraps a failure in the middle of the answer.
        String message = String.valueOf(failure.getMessage())
                .replaceFirst("(?s)^.*?CDataJniException\\{errno=-?\\d+, message=(.*)}$", "$1");
        String remedy = message.contains("Out of Memory Error") ? ". Allow more, with a larger -Xmx in JAVA_OPTS" : "";
        return new StaffaException(Database.messageOf(message) + remedy, failure);
    }
}
