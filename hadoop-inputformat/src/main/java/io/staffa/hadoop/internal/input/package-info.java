/** What a job sends to the tasks that read. */
@NullMarked
package io.staffa.hadoop.internal.input;

import org.jspecify.annotations.NullMarked;
