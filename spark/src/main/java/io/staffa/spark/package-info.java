/** Staffa in Spark: the {@code staffa} data source, and spatial queries on DataFrames. */
@NullMarked
package io.staffa.spark;

import org.jspecify.annotations.NullMarked;
