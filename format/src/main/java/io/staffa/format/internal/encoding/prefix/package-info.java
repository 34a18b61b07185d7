/** Front coding, for byte strings that start as the one before does. */
@NullMarked
package io.staffa.format.internal.encoding.prefix;

import org.jspecify.annotations.NullMarked;
