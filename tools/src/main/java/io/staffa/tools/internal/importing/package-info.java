/** The import command: rows from files of other formats, into one Staffa file. */
@NullMarked
package io.staffa.tools.internal.importing;

import org.jspecify.annotations.NullMarked;
