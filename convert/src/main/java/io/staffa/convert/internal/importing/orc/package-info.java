/** Reads ORC files. */
@NullMarked
package io.staffa.convert.internal.importing.orc;

import org.jspecify.annotations.NullMarked;
