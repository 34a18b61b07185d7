/** Reads Staffa's own files and tables. */
@NullMarked
package io.staffa.convert.internal.importing.staffa;

import org.jspecify.annotations.NullMarked;
