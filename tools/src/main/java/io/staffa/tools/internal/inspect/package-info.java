/** What {@code inspect} prints of a file, a chunk or a folder. */
@NullMarked
package io.staffa.tools.internal.inspect;

import org.jspecify.annotations.NullMarked;
