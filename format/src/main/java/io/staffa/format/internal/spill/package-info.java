/** Rows that wait on the local disk, and the sort that puts them there when memory is short. */
@NullMarked
package io.staffa.format.internal.spill;

import org.jspecify.annotations.NullMarked;
