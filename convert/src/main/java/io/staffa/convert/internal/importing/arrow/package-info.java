/** Reads Arrow IPC files and streams. */
@NullMarked
package io.staffa.convert.internal.importing.arrow;

import org.jspecify.annotations.NullMarked;
