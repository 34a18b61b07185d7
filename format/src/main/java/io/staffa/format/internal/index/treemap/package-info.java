/** The treemap: a column's values in order, for ranges, counts, quantiles and ordered scans. */
@NullMarked
package io.staffa.format.internal.index.treemap;

import org.jspecify.annotations.NullMarked;
