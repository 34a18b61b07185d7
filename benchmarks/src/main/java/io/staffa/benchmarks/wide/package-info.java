/** Many everyday queries on a file and on a table, beside DuckDB on Parquet. */
@NullMarked
package io.staffa.benchmarks.wide;

import org.jspecify.annotations.NullMarked;
