/** parquet-java, as it comes and tuned. */
@NullMarked
package io.staffa.benchmarks.contender.parquet;

import org.jspecify.annotations.NullMarked;
