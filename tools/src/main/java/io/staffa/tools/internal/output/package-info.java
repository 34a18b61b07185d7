/** Prints rows as a table, CSV or JSON. */
@NullMarked
package io.staffa.tools.internal.output;

import org.jspecify.annotations.NullMarked;
