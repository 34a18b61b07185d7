/** Values and rows as CSV and JSON text. */
@NullMarked
package io.staffa.convert.internal.printing;

import org.jspecify.annotations.NullMarked;
