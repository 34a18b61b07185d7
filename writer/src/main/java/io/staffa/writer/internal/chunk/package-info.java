/** Chooses each column chunk's form by sampling, and encodes it. */
@NullMarked
package io.staffa.writer.internal.chunk;

import org.jspecify.annotations.NullMarked;
