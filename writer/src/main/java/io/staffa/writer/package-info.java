/** Writes sorted, indexed Staffa files. Start at {@link io.staffa.writer.StaffaWriter}. */
@NullMarked
package io.staffa.writer;

import org.jspecify.annotations.NullMarked;
