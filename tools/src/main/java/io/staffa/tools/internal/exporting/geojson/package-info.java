/** Writes rows as GeoJSON. */
@NullMarked
package io.staffa.tools.internal.exporting.geojson;

import org.jspecify.annotations.NullMarked;
