/** Optional indexes. Each kind has a package of its own, with its builder, bytes and search. */
@NullMarked
package io.staffa.format.internal.index;

import org.jspecify.annotations.NullMarked;
