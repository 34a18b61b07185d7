/** Reads Parquet files into batches. */
@NullMarked
package io.staffa.tools.internal.importing.parquet;

import org.jspecify.annotations.NullMarked;
