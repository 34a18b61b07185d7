/** The static B+ tree that file-wide indexes are stored in. */
@NullMarked
package io.staffa.format.internal.index.tree;

import org.jspecify.annotations.NullMarked;
