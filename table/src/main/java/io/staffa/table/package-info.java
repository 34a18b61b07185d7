/** Reads many files as one. Start at {@link io.staffa.table.Table}. */
@NullMarked
package io.staffa.table;

import org.jspecify.annotations.NullMarked;
