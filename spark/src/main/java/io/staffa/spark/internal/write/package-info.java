/** A DataFrame's way into a table. */
@NullMarked
package io.staffa.spark.internal.write;

import org.jspecify.annotations.NullMarked;
