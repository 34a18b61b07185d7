/** The figures, as JSON and as a table. */
@NullMarked
package io.staffa.benchmarks.report;

import org.jspecify.annotations.NullMarked;
