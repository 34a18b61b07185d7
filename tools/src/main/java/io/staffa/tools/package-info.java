/** The {@code staffa} command. Start at {@link io.staffa.tools.Main}. */
@NullMarked
package io.staffa.tools;

import org.jspecify.annotations.NullMarked;
