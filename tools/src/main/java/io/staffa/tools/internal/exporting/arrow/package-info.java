/** Writes Arrow IPC files. */
@NullMarked
package io.staffa.tools.internal.exporting.arrow;

import org.jspecify.annotations.NullMarked;
