/** What the commands share. */
@NullMarked
package io.staffa.tools.internal;

import org.jspecify.annotations.NullMarked;
