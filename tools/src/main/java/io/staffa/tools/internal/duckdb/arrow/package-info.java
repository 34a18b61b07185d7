/** Passes rows to and from DuckDB as Arrow batches. */
@NullMarked
package io.staffa.tools.internal.duckdb.arrow;

import org.jspecify.annotations.NullMarked;
