/** Ordering and deduplicating values in memory. */
@NullMarked
package io.staffa.format.internal.sort;

import org.jspecify.annotations.NullMarked;
