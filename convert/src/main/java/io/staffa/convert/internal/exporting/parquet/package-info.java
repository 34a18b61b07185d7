/** Writes rows as a Parquet file. */
@NullMarked
package io.staffa.convert.internal.exporting.parquet;

import org.jspecify.annotations.NullMarked;
