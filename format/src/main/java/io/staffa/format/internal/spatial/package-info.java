/** Geometry: its bytes, distances on the sphere, and the regions that filters test. */
@NullMarked
package io.staffa.format.internal.spatial;

import org.jspecify.annotations.NullMarked;
