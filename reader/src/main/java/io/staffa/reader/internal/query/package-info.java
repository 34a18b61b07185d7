/** What the scans of files and of tables share. */
@NullMarked
package io.staffa.reader.internal.query;

import org.jspecify.annotations.NullMarked;
