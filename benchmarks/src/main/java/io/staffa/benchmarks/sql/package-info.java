/** All of TPC-H through {@code staffa query}, beside DuckDB on Parquet. */
@NullMarked
package io.staffa.benchmarks.sql;

import org.jspecify.annotations.NullMarked;
