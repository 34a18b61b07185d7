/** The structure of a file: trailer, footer, column metadata and chunks, and cursors over them. */
@NullMarked
package io.staffa.format.internal.file;

import org.jspecify.annotations.NullMarked;
