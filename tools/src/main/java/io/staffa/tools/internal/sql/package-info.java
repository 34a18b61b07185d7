/** Translates SQL text to the reader's scans. Whatever it does not translate, it refuses. */
@NullMarked
package io.staffa.tools.internal.sql;

import org.jspecify.annotations.NullMarked;
