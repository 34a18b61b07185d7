/** Converts between Hive's rows, batches and filters and Staffa's. */
@NullMarked
package io.staffa.hive.internal;

import org.jspecify.annotations.NullMarked;
