/** The data model: types, schemas, vectors, rows and filters. */
@NullMarked
package io.staffa.format;

import org.jspecify.annotations.NullMarked;
