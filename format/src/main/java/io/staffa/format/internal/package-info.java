/** Not API: everything under {@code internal} may change in any release. */
@NullMarked
package io.staffa.format.internal;

import org.jspecify.annotations.NullMarked;
