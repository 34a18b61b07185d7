/** Delimited text: finding its table, and reading its rows. */
@NullMarked
package io.staffa.convert.internal.importing.csv;

import org.jspecify.annotations.NullMarked;
