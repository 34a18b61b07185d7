/** Changes the types of values that a binary format has already typed. */
@NullMarked
package io.staffa.convert.internal.importing.conversion;

import org.jspecify.annotations.NullMarked;
