/** The mapping of types, and the loops over Arrow's buffers. */
@NullMarked
package io.staffa.arrow.internal;

import org.jspecify.annotations.NullMarked;
