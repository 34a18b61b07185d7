/** A query's pushdown and plan on the driver, and its scans in tasks. */
@NullMarked
package io.staffa.spark.internal.read;

import org.jspecify.annotations.NullMarked;
