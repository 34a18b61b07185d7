/** The hash index: the rows of a value, whatever its length. */
@NullMarked
package io.staffa.format.internal.index.hash;

import org.jspecify.annotations.NullMarked;
