/** A table's work in parts, which an engine's tasks run in other processes. */
@NullMarked
package io.staffa.table.internal.distributed;

import org.jspecify.annotations.NullMarked;
