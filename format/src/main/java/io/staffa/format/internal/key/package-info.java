/** The multidimensional key (MDK) index: sort keys as bytes that compare as the rows do. */
@NullMarked
package io.staffa.format.internal.key;

import org.jspecify.annotations.NullMarked;
