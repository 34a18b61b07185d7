/** The treap: search order on one column and heap order on another, for the top k within a range. */
@NullMarked
package io.staffa.format.internal.index.treap;

import org.jspecify.annotations.NullMarked;
