/** Changes to a table: writing, deleting, compacting and vacuuming. */
@NullMarked
package io.staffa.table.internal.change;

import org.jspecify.annotations.NullMarked;
