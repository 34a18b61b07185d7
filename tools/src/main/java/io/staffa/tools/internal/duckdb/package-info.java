/** Runs the rest of SQL: Staffa scans each table that a query names, and DuckDB does all else. */
@NullMarked
package io.staffa.tools.internal.duckdb;

import org.jspecify.annotations.NullMarked;
