/** Not API: the stages that rows pass through on their way to a file. */
@NullMarked
package io.staffa.writer.internal;

import org.jspecify.annotations.NullMarked;
