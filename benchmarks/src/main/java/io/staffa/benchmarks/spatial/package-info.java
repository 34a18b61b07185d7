/** Spatial queries and joins, beside Lucene, Parquet and JTS. */
@NullMarked
package io.staffa.benchmarks.spatial;

import org.jspecify.annotations.NullMarked;
