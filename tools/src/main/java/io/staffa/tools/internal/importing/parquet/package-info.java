/** Parquet files with flat columns. */
@NullMarked
package io.staffa.tools.internal.importing.parquet;

import org.jspecify.annotations.NullMarked;
