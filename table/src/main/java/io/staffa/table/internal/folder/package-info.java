/** Plain folders, whose listing is the truth. */
@NullMarked
package io.staffa.table.internal.folder;

import org.jspecify.annotations.NullMarked;
