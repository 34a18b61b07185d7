/** The quadtree index. */
@NullMarked
package io.staffa.format.internal.index.quadtree;

import org.jspecify.annotations.NullMarked;
