/** How typed values map to the longs and bytes that are stored. */
@NullMarked
package io.staffa.format.internal.value;

import org.jspecify.annotations.NullMarked;
