/** The paged tree of boxes with counts that indexes over several dimensions are stored in. */
@NullMarked
package io.staffa.format.internal.index.boxes;

import org.jspecify.annotations.NullMarked;
