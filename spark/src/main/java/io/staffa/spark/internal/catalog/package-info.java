/** Spark's view of a table, and the checks of the statements and options that reach it. */
@NullMarked
package io.staffa.spark.internal.catalog;

import org.jspecify.annotations.NullMarked;
