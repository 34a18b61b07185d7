/** Writes the files, times the calls and checks their answers. */
@NullMarked
package io.staffa.benchmarks.run;

import org.jspecify.annotations.NullMarked;
