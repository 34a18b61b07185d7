/** The README's chart, drawn from the figures of earlier runs. */
@NullMarked
package io.staffa.benchmarks.chart;

import org.jspecify.annotations.NullMarked;
