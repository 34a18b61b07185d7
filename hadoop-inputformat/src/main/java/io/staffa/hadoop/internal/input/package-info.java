/** Plans a job's splits, and reads them. */
@NullMarked
package io.staffa.hadoop.internal.input;

import org.jspecify.annotations.NullMarked;
