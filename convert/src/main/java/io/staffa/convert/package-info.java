/** Other formats in and out. Start with {@link io.staffa.convert.Importer} or {@link io.staffa.convert.Exporter}. */
@NullMarked
package io.staffa.convert;

import org.jspecify.annotations.NullMarked;
