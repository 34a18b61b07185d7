/** Values that lie near the one before. */
@NullMarked
package io.staffa.format.internal.encoding.delta;

import org.jspecify.annotations.NullMarked;
