/** Spatial searches and joins on DataFrames, which hand the work to Staffa's own. */
@NullMarked
package io.staffa.spark.internal.spatial;

import org.jspecify.annotations.NullMarked;
