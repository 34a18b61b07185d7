/** Which file a row goes to. */
@NullMarked
package io.staffa.table.internal.partition;

import org.jspecify.annotations.NullMarked;
