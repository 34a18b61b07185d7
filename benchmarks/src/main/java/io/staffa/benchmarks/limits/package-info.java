/** The largest inputs under a small heap, and how costs grow with the rows. */
@NullMarked
package io.staffa.benchmarks.limits;

import org.jspecify.annotations.NullMarked;
