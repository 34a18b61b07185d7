/** Reads Parquet files into batches. */
@NullMarked
package io.staffa.convert.internal.importing.parquet;

import org.jspecify.annotations.NullMarked;
