/** Measures Staffa beside its peers. */
@NullMarked
package io.staffa.benchmarks;

import org.jspecify.annotations.NullMarked;
