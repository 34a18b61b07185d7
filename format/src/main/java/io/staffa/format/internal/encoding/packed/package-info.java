/** Frame-of-reference bit-packing, with and without exceptions. */
@NullMarked
package io.staffa.format.internal.encoding.packed;

import org.jspecify.annotations.NullMarked;
