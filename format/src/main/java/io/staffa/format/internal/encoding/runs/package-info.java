/** Runs of equal values, and runs of values that each add one. */
@NullMarked
package io.staffa.format.internal.encoding.runs;

import org.jspecify.annotations.NullMarked;
