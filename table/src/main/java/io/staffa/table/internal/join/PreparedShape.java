package io.staffa.table.internal.join;

import io.staffa.format.Geometries;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;

/** A shape that is tested many times, and builds each index when a test first needs it. */
final class PreparedShape {
    private final Geometry geometry;
    private PolygonGrid @Nullable [] polygons;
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
        if (polygons == null) {
            polygons = IntStream.range(0, geometry.getNumGeometries())
                    .mapToObj(part -> new PolygonGrid((Polygon) geometry.getGeometryN(part)))
                    .toArray(PolygonGrid[]::new);
        }
        for (PolygonGrid polygon : polygons) {
            if (polygon.covers(x, y)) {
                return true;
            }
        }
        return false;
    }

    boolean intersects(Geometry other) {
        if (relation == null) {
            relation = RelateNG.prepare(geometry);
        }
        return relation.evaluate(other, RelatePredicate.intersects());
    }
}
