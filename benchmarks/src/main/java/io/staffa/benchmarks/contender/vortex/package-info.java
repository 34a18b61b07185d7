/** Vortex, through its JNI library and Arrow. */
@NullMarked
package io.staffa.benchmarks.contender.vortex;

import org.jspecify.annotations.NullMarked;
