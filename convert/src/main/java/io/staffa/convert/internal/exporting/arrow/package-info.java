/** Writes Arrow IPC files. */
@NullMarked
package io.staffa.convert.internal.exporting.arrow;

import org.jspecify.annotations.NullMarked;
