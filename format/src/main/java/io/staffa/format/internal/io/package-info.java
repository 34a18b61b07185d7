/** Checked, counted and cached access to an open file's bytes. */
@NullMarked
package io.staffa.format.internal.io;

import org.jspecify.annotations.NullMarked;
