/** What reads and writes share: Spark's view of a table, and the way to its storage. */
@NullMarked
package io.staffa.spark.internal;

import org.jspecify.annotations.NullMarked;
