/** Writes a task's files. */
@NullMarked
package io.staffa.hadoop.internal.output;

import org.jspecify.annotations.NullMarked;
