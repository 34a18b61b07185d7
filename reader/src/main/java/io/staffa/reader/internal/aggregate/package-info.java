/** Aggregates, answered from metadata wherever a whole unit matches. */
@NullMarked
package io.staffa.reader.internal.aggregate;

import org.jspecify.annotations.NullMarked;
