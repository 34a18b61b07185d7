/** The inverted index: a chunk's rows in order of their values. */
@NullMarked
package io.staffa.format.internal.index.inverted;

import org.jspecify.annotations.NullMarked;
