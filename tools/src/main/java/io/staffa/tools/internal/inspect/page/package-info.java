/** The page that {@code inspect --html} writes. */
@NullMarked
package io.staffa.tools.internal.inspect.page;

import org.jspecify.annotations.NullMarked;
