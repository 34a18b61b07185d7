package io.staffa.table.internal.join;

import io.staffa.format.Geometries;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;

/** A shape that is tested many times, and builds each index when a test first needs it. */
final class PreparedShape {
    private final Geometry geometry;
    private @Nullable PolygonGrid grid;
    private @Nullable RelateNG relation;

    PreparedShape(Geometry geometry) {
        this.geometry = geometry;
    }

    Geometry geometry() {
        return geometry;
    }

    boolean intersects(double x, double y) {
        if (!(geometry instanceof Polygonal)) {
            return intersects(Geometries.point(x, y));
        }
        if (grid == null) {
            grid = new PolygonGrid(geometry);
        }
        return grid.covers(x, y);
    }

    boolean intersects(Geometry other) {
        if (relation == null) {
            relation = RelateNG.prepare(geometry);
        }
        return relation.evaluate(other, RelatePredicate.intersects());
    }
}
