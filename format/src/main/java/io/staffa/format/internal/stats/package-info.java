/** Bounds, null counts and sums. */
@NullMarked
package io.staffa.format.internal.stats;

import org.jspecify.annotations.NullMarked;
