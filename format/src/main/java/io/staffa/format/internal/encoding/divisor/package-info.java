/** Values whose differences share a divisor. */
@NullMarked
package io.staffa.format.internal.encoding.divisor;

import org.jspecify.annotations.NullMarked;
