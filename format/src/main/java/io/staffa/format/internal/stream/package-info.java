/** Streams: sequences of values, cut into segments and stored in checksummed pages. */
@NullMarked
package io.staffa.format.internal.stream;

import org.jspecify.annotations.NullMarked;
