/** JSON Lines and JSON arrays as rows, with types inferred from every value. */
@NullMarked
package io.staffa.tools.internal.importing.json;

import org.jspecify.annotations.NullMarked;
