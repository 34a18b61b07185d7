/** DuckDB, on Parquet and on its own tables. */
@NullMarked
package io.staffa.benchmarks.contender.duckdb;

import org.jspecify.annotations.NullMarked;
