/** Types and values, between Spark and Staffa. */
@NullMarked
package io.staffa.spark.internal.types;

import org.jspecify.annotations.NullMarked;
