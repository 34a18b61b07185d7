/** Columns of WKB, and Staffa's spatial tests as Spark functions on them. */
@NullMarked
package io.staffa.spark.internal.shapes;

import org.jspecify.annotations.NullMarked;
