/** Finds the rows that match a filter, skipping at every index level. */
@NullMarked
package io.staffa.reader.internal.scan;

import org.jspecify.annotations.NullMarked;
