/** A table's columns, known by id, and how changes grow and rename them. */
@NullMarked
package io.staffa.table.internal.columns;

import org.jspecify.annotations.NullMarked;
