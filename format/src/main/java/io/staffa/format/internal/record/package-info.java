/** Rows as Java records. Components match columns by name, in any letter case. */
@NullMarked
package io.staffa.format.internal.record;

import org.jspecify.annotations.NullMarked;
