/** What every input format has in common. */
@NullMarked
package io.staffa.tools.internal.importing.source;

import org.jspecify.annotations.NullMarked;
