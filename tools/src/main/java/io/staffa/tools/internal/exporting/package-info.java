/** The export command: rows of a file or folder, into one file of another format. */
@NullMarked
package io.staffa.tools.internal.exporting;

import org.jspecify.annotations.NullMarked;
