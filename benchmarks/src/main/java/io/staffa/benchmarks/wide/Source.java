package io.staffa.benchmarks.wide;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A data set that can be made at any size, and the queries on it. */
interface Source {
    String name();

    Schema schema();

    String sortKey();

    /** Returns what picks the rows that the table loses: about one in 10,000, all over it. */
    Filter deleted();

    List<Query> queries();

    /** Returns DuckDB's SELECT of so many rows in key order, after defining whatever it calls. */
    String select(Statement duckDb, int rows) throws SQLException;
}
