/** Schemas and batches to and from Arrow's. Arrow needs {@code --add-opens=java.base/java.nio=ALL-UNNAMED}. */
@NullMarked
package io.staffa.arrow;

import org.jspecify.annotations.NullMarked;
