package io.staffa.tools.internal.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.util.List;

/** Has DuckDB plan a query on empty tables. */
final class Planner {
    /** These only move conditions. Others may trust statistics, which would say that nothing is there. */
    private static final String ALWAYS =
            "expression_rewriter,filter_pullup,filter_pushdown,cte_filter_pusher,deliminator,outer_join_simplification,top_n,";

    private static final String INLINING = "cte_inlining";

    /** DuckDB cannot write out some plans whose unused columns it has dropped, so these are tried in turn. The last drops none. */
    private static final List<String> ATTEMPTS = List.of(
            INLINING + ",unused_columns",
            INLINING + ",unused_columns,build_side_probe_side",
            "unused_columns",
            INLINING);

    /** The first scans a window's input twice, and a stream can be read once. The second fails on structs in Parquet. */
    private static final String UNFIT_TO_RUN = "window_self_join,late_materialization";

    private Planner() {}

    /** Returns the plan, and sets the database up to scan no table more often than that does. */
    static JsonNode plan(String sql, Database database) throws SQLException {
        // The usual form of a correlated subquery is among those that cannot be written out.
        database.run("SET delim_join_as_cte = false");
        for (int attempt = 0; ; attempt++) {
            String optimizers = ATTEMPTS.get(attempt);
            disable(
                    database.text(
                            "SELECT string_agg(name, ',') FROM duckdb_optimizers() WHERE name NOT IN string_split(?, ',')",
                            ALWAYS + optimizers),
                    database);
            JsonNode plan = database.json(
                    "json_serialize_plan(?::VARCHAR, optimize := true, skip_null := true, skip_empty := true)", sql);
            if (!plan.path("error").asBoolean() || attempt + 1 == ATTEMPTS.size()) {
                database.run("RESET delim_join_as_cte");
                disable(UNFIT_TO_RUN + (optimizers.contains(INLINING) ? "" : "," + INLINING), database);
                return plan;
            }
        }
    }

    private static void disable(String optimizers, Database database) throws SQLException {
        database.run("SET disabled_optimizers = " + Database.literal(optimizers));
    }
}
