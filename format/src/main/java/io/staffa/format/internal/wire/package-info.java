/** Filters and values as text, to travel between processes. */
@NullMarked
package io.staffa.format.internal.wire;

import org.jspecify.annotations.NullMarked;
