/** What every input format has in common. */
@NullMarked
package io.staffa.convert.internal.importing.source;

import org.jspecify.annotations.NullMarked;
