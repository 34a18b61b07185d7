/** Filters bound to a schema, and their evaluation on statistics and on rows. */
@NullMarked
package io.staffa.format.internal.filter;

import org.jspecify.annotations.NullMarked;
