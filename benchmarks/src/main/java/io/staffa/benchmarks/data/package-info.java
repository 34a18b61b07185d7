/** The generated table, in memory. */
@NullMarked
package io.staffa.benchmarks.data;

import org.jspecify.annotations.NullMarked;
