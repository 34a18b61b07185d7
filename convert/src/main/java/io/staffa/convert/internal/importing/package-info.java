/** Files of other formats into a writer, a file or a table. */
@NullMarked
package io.staffa.convert.internal.importing;

import org.jspecify.annotations.NullMarked;
