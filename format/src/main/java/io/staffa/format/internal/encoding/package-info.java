/** The encodings of one segment: up to a zone of values, none of them NULL. Each has a package of its own. */
@NullMarked
package io.staffa.format.internal.encoding;

import org.jspecify.annotations.NullMarked;
