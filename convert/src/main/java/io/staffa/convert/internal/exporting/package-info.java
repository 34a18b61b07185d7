/** Rows into one file of another format. */
@NullMarked
package io.staffa.convert.internal.exporting;

import org.jspecify.annotations.NullMarked;
