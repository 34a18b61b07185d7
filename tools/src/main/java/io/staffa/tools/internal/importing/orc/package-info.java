/** Reads ORC files. */
@NullMarked
package io.staffa.tools.internal.importing.orc;

import org.jspecify.annotations.NullMarked;
