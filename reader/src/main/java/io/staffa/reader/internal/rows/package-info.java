/** Queries that return rows: in file order, ordered, or by number. */
@NullMarked
package io.staffa.reader.internal.rows;

import org.jspecify.annotations.NullMarked;
