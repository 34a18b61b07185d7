/** Byte strings as they are. */
@NullMarked
package io.staffa.format.internal.encoding.plain;

import org.jspecify.annotations.NullMarked;
