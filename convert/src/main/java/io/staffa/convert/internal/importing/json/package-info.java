/** JSON Lines and JSON arrays as rows, with types inferred from every value. */
@NullMarked
package io.staffa.convert.internal.importing.json;

import org.jspecify.annotations.NullMarked;
