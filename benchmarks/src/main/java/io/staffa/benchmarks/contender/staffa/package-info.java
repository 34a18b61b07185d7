/** Staffa, through its public API. */
@NullMarked
package io.staffa.benchmarks.contender.staffa;

import org.jspecify.annotations.NullMarked;
