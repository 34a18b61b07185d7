/** What the formats that are read a vector at a time, ORC and Arrow, have in common. */
@NullMarked
package io.staffa.convert.internal.importing.columnar;

import org.jspecify.annotations.NullMarked;
