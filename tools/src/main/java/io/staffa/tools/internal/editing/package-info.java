/** The commands that change a table. */
@NullMarked
package io.staffa.tools.internal.editing;

import org.jspecify.annotations.NullMarked;
