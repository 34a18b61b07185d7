/** Wide decimals as two sequences of longs. */
@NullMarked
package io.staffa.format.internal.encoding.halves;

import org.jspecify.annotations.NullMarked;
