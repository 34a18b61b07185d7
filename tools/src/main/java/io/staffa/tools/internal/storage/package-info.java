/** The storage that a path or URI names. */
@NullMarked
package io.staffa.tools.internal.storage;

import org.jspecify.annotations.NullMarked;
