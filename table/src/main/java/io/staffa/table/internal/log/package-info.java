/** A table's log: manifests, the global index in them, and commits. */
@NullMarked
package io.staffa.table.internal.log;

import org.jspecify.annotations.NullMarked;
