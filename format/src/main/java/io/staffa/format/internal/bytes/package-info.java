/** The primitives of the byte layout: little-endian numbers, varints and checksums. */
@NullMarked
package io.staffa.format.internal.bytes;

import org.jspecify.annotations.NullMarked;
