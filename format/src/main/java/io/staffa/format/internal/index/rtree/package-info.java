/** The R-tree index, loaded by sort-tile-recursive. */
@NullMarked
package io.staffa.format.internal.index.rtree;

import org.jspecify.annotations.NullMarked;
