/** Floats that were once decimals, after ALP (adaptive lossless floating-point compression). */
@NullMarked
package io.staffa.format.internal.encoding.alp;

import org.jspecify.annotations.NullMarked;
