/** The import command: rows from files of other formats, into a Staffa file or table. */
@NullMarked
package io.staffa.tools.internal.importing;

import org.jspecify.annotations.NullMarked;
