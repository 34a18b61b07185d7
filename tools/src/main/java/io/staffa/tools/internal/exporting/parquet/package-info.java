/** Writes rows as a Parquet file. */
@NullMarked
package io.staffa.tools.internal.exporting.parquet;

import org.jspecify.annotations.NullMarked;
