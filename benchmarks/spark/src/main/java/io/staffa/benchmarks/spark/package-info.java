/** Measures Staffa beside Parquet under Spark, on TPC-H. */
@NullMarked
package io.staffa.benchmarks.spark;

import org.jspecify.annotations.NullMarked;
