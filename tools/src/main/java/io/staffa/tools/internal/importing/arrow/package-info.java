/** Reads Arrow IPC files and streams. */
@NullMarked
package io.staffa.tools.internal.importing.arrow;

import org.jspecify.annotations.NullMarked;
