/** Spatial joins: blocks of each side, the tree that is probed, and a matcher for each kind of join. */
@NullMarked
package io.staffa.table.internal.join;

import org.jspecify.annotations.NullMarked;
