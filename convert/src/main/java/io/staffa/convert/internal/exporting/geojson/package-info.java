/** Writes rows as GeoJSON. */
@NullMarked
package io.staffa.convert.internal.exporting.geojson;

import org.jspecify.annotations.NullMarked;
