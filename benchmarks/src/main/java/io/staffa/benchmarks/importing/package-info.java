/** CSV to a sorted file: {@code staffa import} beside DuckDB writing Parquet. */
@NullMarked
package io.staffa.benchmarks.importing;

import org.jspecify.annotations.NullMarked;
