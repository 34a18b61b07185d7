/** The queries, and the plain loops that give their right answers. */
@NullMarked
package io.staffa.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
