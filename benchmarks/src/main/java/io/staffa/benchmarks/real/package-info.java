/** Sizes on real data: each format gets the same rows, in the same order, with the same types. */
@NullMarked
package io.staffa.benchmarks.real;

import org.jspecify.annotations.NullMarked;
